import { useId, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { figure, hasAll, termsOf } from '../words.ts';
import { Icon } from './icon.tsx';
import { Path } from './text.tsx';

export interface Choice {
  value: string;
  /** Shown instead of the value, which is otherwise set as a path. */
  label?: string;
  hint?: string;
}

interface PickerProps {
  label: string;
  /** The present choice. */
  shown: string;
  /** Called only while the list is open, since there may be many thousands. */
  choices: () => Choice[];
  onPick: (value: string) => void;
}

const MOST_SHOWN = 60;

/** A field that narrows a long list of paths as one types. */
export function Picker({ label, shown, choices, onPick }: PickerProps) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(0);
  const isOpen = typed !== undefined;
  const all = useMemo(() => (isOpen ? choices() : []), [isOpen]);
  const terms = termsOf(typed);
  const matching = all.filter((choice) => hasAll(terms, (choice.label ?? choice.value).toLowerCase()));
  const listed = matching.slice(0, MOST_SHOWN);
  useLayoutEffect(() => document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }), [active]);

  const type = (text: string | undefined) => {
    setTyped(text);
    setActive(0);
  };
  const pick = (choice: Choice | undefined) => {
    type(undefined);
    if (choice) onPick(choice.value);
  };
  const step = (by: number) => (isOpen ? setActive((active + by + listed.length) % listed.length || 0) : type(''));
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') step(event.key === 'ArrowDown' ? 1 : -1);
    else if (event.key === 'Enter' && isOpen) pick(listed[active]);
    else if (event.key === 'Escape' && isOpen) type(undefined);
    else return;
    event.preventDefault();
  };

  return (
    <div class="field picker">
      <label for={id}>{label}</label>
      <input
        id={id}
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        aria-expanded={isOpen}
        aria-controls={isOpen ? `${id}-list` : undefined}
        aria-activedescendant={listed[active] && `${id}-${active}`}
        value={typed ?? shown}
        placeholder={shown}
        style={{ width: `${Math.min(Math.max(shown.length, 10), 34) + 5}ch` }}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => type(typed ?? '')}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => type(undefined)}
        onKeyDown={onKeyDown}
      />
      <Icon name="down" />
      {isOpen && (
        <div class="menu" onMouseDown={(event) => event.preventDefault()}>
          <ul id={`${id}-list`} role="listbox" aria-label={label} tabIndex={-1}>
            {listed.map((choice, at) => (
              <li id={`${id}-${at}`} role="option" aria-selected={at === active} onClick={() => pick(choice)}>
                {choice.label ?? <Path file={choice.value} />}
                <span class="quiet">{choice.hint}</span>
              </li>
            ))}
          </ul>
          {listed.length === 0 && <p>Nothing matches.</p>}
          {matching.length > listed.length && <p>{figure(matching.length - listed.length)} more. Type to narrow.</p>}
        </div>
      )}
    </div>
  );
}
