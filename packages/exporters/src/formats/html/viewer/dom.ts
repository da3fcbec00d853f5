type Child = Node | string | false | undefined;

/** Makes an element. Strings become text nodes, so nothing from a level is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'style'>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

export const byId = (id: string) => document.getElementById(id)!;

export const press = (button: HTMLButtonElement, isPressed: boolean) =>
  button.setAttribute('aria-pressed', String(isPressed));

/** An input in its label. The browser is told not to bring its old value back, as the state does that. */
export function labelled(
  text: string,
  properties: Partial<Omit<HTMLInputElement, 'style'>>,
  onInput: (input: HTMLInputElement) => void,
): { label: HTMLLabelElement; input: HTMLInputElement } {
  const input = element('input', { ...properties, autocomplete: 'off' });
  input.oninput = () => onInput(input);
  const parts = input.type === 'checkbox' ? [input, text] : [text, input];
  return { label: element('label', {}, ...parts), input };
}

export const checkbox = (text: string, onChange: (isOn: boolean) => void) =>
  labelled(text, { type: 'checkbox' }, ({ checked }) => onChange(checked));

/** A function that has `draw` run once before the next frame, however often it is called. */
export function oncePerFrame(draw: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
    });
  };
}
