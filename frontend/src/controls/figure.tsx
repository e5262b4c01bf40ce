import type { ComponentChildren } from "preact";

/** A picture under its title. */
export function Figure({
  title,
  children,
}: {
  title: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <figure class="titled">
      <figcaption>{title}</figcaption>
      <div class="frame">{children}</div>
    </figure>
  );
}
