import { useLayoutEffect } from 'preact/hooks';

const isField = (target: EventTarget | null): boolean =>
  target instanceof HTMLInputElement || target instanceof HTMLSelectElement;

/** Runs a key's action, unless the person is typing or a dialog is open. One that returns false leaves the key alone. */
export function useKeys(actions: Record<string, (event: KeyboardEvent) => unknown>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const { key, target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
      if (ctrlKey || metaKey || altKey || defaultPrevented || isField(target)) return;
      if (document.querySelector('dialog[open]') || !Object.hasOwn(actions, key)) return;
      if (actions[key]?.(event) !== false) event.preventDefault();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
