import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

const COPIED_MS = 1500;

interface SectionProps {
  id?: string;
  title: ComponentChildren;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section(props: SectionProps) {
  return (
    <section id={props.id} class="section">
      <div class="section-head">
        <h2>{props.title}</h2>
        {props.aside && <span class="quiet">{props.aside}</span>}
      </div>
      {props.children}
    </section>
  );
}

/** A command line with a button that copies it. */
export function Command({ line }: { line: string }) {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);
  // Where the clipboard is barred, the text can still be selected.
  const copy = () =>
    navigator.clipboard.writeText(line).then(
      () => setCopied(true),
      () => undefined,
    );
  return (
    <div class="command">
      <code>{line}</code>
      <button type="button" class="bare" aria-label={isCopied ? 'Copied' : `Copy ${line}`} onClick={() => void copy()}>
        <Icon name={isCopied ? 'check' : 'copy'} />
      </button>
    </div>
  );
}

/** Says why there is nothing here, and what to run next. */
export function Empty({ title, run = [], children }: { title: string; run?: string[]; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <p class="empty-title">{title}</p>
      {children && <p>{children}</p>}
      {run.map((line) => (
        <Command line={line} />
      ))}
    </div>
  );
}

export function Table({ columns, children }: { columns: string[]; children: ComponentChildren }) {
  return (
    <div class="card">
      <table>
        <thead>
          <tr>{columns.map((name) => (name === '' ? <td /> : <th scope="col">{name}</th>))}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
