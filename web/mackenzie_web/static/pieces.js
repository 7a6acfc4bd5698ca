// Dice, cards and buttons. A die always carries its colour's name.

import { element, icon } from "./dom.js";

const MOST_TEPEES_DRAWN = 4;

export const die = ({ colour, face, colourName, faceName, unsure }) =>
  element(
    "li",
    { class: unsure ? "die unsure" : "die", "data-colour": colour },
    icon(face),
    element("b", {}, colourName),
    " ",
    element("span", {}, unsure ? `${faceName}?` : faceName),
  );

const space = ({ space: kind, die: lying }) =>
  element(
    "span",
    { class: `space ${kind}`, "data-colour": lying?.colour },
    icon(lying?.face ?? kind),
    lying && element("small", {}, lying.colourName),
  );

const tepees = (count) =>
  count > MOST_TEPEES_DRAWN ? [`${count}×`, icon("tepee")] : Array.from({ length: count }, () => icon("tepee"));

export function card({ name, routes, points, species, tepees: count }) {
  const drawn = routes.map((route) => element("span", { class: "route" }, route.map(space)));
  const worth = [points && element("b", { class: "points" }, String(points)), species && icon(species), tepees(count)];
  return element(
    "span",
    name ? { class: "card", role: "img", "aria-label": name } : { class: "card", "aria-hidden": true },
    element("span", { class: "routes" }, drawn),
    element("span", { class: "worth" }, worth),
  );
}

// The card that a form has been given so far.
export function draft(values) {
  const routes = [1, 2].map((number) => {
    const counted = "R".repeat(values[`rivers${number}`] ?? 0) + "M".repeat(values[`mountains${number}`] ?? 0);
    const letters = [...(values[`route${number}`] ?? counted)];
    return letters.map((letter) => ({ space: letter === "R" ? "river" : "mountain" }));
  });
  return card({ ...values, routes: routes.filter((route) => route.length) });
}

export const button = (looks, click) =>
  element(
    "button",
    {
      type: "button",
      class: looks.strong ? "strong" : null,
      "aria-label": looks.name,
      "aria-pressed": looks.pressed,
      "data-colour": looks.colour,
      click,
    },
    looks.picture && element("img", { src: looks.picture, alt: "", loading: "lazy" }),
    looks.card && card(looks.card),
    looks.icon && icon(looks.icon),
    element("span", { class: "label" }, looks.label),
  );
