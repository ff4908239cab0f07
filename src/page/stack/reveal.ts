/** A far card is not drawn yet, so this scrolls to its stand-in, and again until the heights around it settle. */
export function reveal(id: string, tries = 8): void {
  const card = document.getElementById(id);
  (card ?? document.querySelector(`main [data-holds~="${id}"]`))?.scrollIntoView();
  card?.querySelector('button')?.focus({ preventScroll: true });
  if (tries > 0) requestAnimationFrame(() => reveal(id, tries - 1));
}
