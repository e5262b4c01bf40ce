/** For `onMouseDown`: a click leaves the focus where it was, so space goes on meaning play or pause. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
