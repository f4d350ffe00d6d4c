/**
 * When the control that has the keyboard's focus goes away, hands the focus to the nearest part of
 * the page that is left, and not to a neighbour, which a second Enter would press.
 */
export function keepFocus(): void {
  let lineage: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    lineage = event.composedPath().filter((target) => target instanceof HTMLElement);
  });
  new MutationObserver(() => {
    if (lineage[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const heir = lineage.find((element) => element.isConnected && element.offsetParent);
    const target = heir ?? document.querySelector("main");
    if (target && target.tabIndex < 0) target.tabIndex = -1;
    target?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
