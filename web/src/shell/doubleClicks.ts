/** Drops the second click of a pair if the first has put another button or link under the pointer. */
export function guardDoubleClicks(): void {
  let first: { control: Element | null; text: string | undefined } | undefined;
  const guard = (event: MouseEvent): void => {
    const control = event.target instanceof Element ? event.target.closest("a, button") : null;
    const text = control?.textContent;
    if (event.detail <= 1) {
      first = { control, text };
    } else if (control && (control !== first?.control || text !== first.text)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, { capture: true });
}
