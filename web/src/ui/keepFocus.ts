/**
 * Many buttons go away when they are pressed, such as Stop and a card's Close, and the browser then
 * drops the focus. This hands it to the open dialog, or else to the board.
 */
export function keepFocus(): void {
  let focused: Element | null = null;
  document.addEventListener("focusin", () => {
    focused = document.activeElement;
  });
  new MutationObserver(() => {
    if (focused?.isConnected === false && document.activeElement === document.body) {
      const heir =
        document.querySelector<HTMLElement>("dialog[open] button") ??
        document.querySelector<HTMLElement>('main [tabindex="0"]');
      heir?.focus({ preventScroll: true });
    }
  }).observe(document.body, { childList: true, subtree: true });
}
