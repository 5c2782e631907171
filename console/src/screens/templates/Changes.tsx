import { type ChangeObject, diffWordsWithSpace } from "diff";
import { type ReactElement, type ReactNode, useMemo } from "react";
import { textInWords } from "./code/words";
import { type Change, labelOf, splitLocale } from "./texts";

/** How many unchanged characters are kept on each side of a change. */
const CONTEXT = 70;
/** Past this many changed words, the texts are shown whole, since comparing them would freeze the page. */
const MAX_EDITS = 1_000;

type Piece = Pick<ChangeObject<string>, "value" | "added" | "removed">;

function shorten(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length < CONTEXT * 3) return text;
  return `${isFirst ? "" : text.slice(0, CONTEXT)} … ${isLast ? "" : text.slice(-CONTEXT)}`;
}

function side(pieces: Piece[], hidden: "added" | "removed"): ReactNode[] {
  let offset = 0;
  return pieces.map((piece, index) => {
    const { value, added, removed } = piece;
    offset += value.length;
    if (piece[hidden]) return null;
    if (added) return <ins key={offset}>{value}</ins>;
    return removed ? <del key={offset}>{value}</del> : shorten(value, index === 0, index === pieces.length - 1);
  });
}

interface Sides {
  sides?: [string, string];
}

export function Difference({ field, before, after, sides = ["Before", "After"] }: Change & Sides): ReactElement {
  const { locale, inner } = splitLocale(field);
  const isPhrase = inner.startsWith("phrases.");
  const pieces = useMemo((): Piece[] => {
    const [old, changed] = [before ?? "", after ?? ""];
    // A change of format alone, such as |money, would not show in words.
    const inWords = isPhrase && textInWords(old) !== textInWords(changed);
    const [from, to] = inWords ? [textInWords(old), textInWords(changed)] : [old, changed];
    const whole = [
      { value: from, added: false, removed: true },
      { value: to, added: true, removed: false },
    ];
    return diffWordsWithSpace(from, to, { maxEditLength: MAX_EDITS }) ?? whole;
  }, [before, after, isPhrase]);
  if (locale && !inner) return <h3>{`${labelOf(field)} is ${after === null ? "removed" : "added"}`}</h3>;
  return (
    <div className="difference">
      <h3>{labelOf(field)}</h3>
      <div className="bad">
        <small>{sides[0]}</small>
        <pre dir="auto">{before === null ? <em>None</em> : side(pieces, "added")}</pre>
      </div>
      <div className="good">
        <small>{sides[1]}</small>
        <pre dir="auto">{after === null ? <em>None</em> : side(pieces, "removed")}</pre>
      </div>
    </div>
  );
}

export function Changes({ changes, sides }: { changes: Change[] } & Sides): ReactElement {
  return (
    <div className="stack">
      {changes.length === 0 && <p className="muted">Nothing differs.</p>}
      {changes.map((change) => (
        <Difference key={change.field} {...change} sides={sides} />
      ))}
    </div>
  );
}
