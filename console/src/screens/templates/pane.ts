import type { TemplateProblem } from "../../lib/api";
import type { Vocabulary } from "./code/tags";
import type { Edit, Texts } from "./texts";

/** What each of the editor's views is given. */
export interface PaneProps {
  texts: Texts;
  edit: Edit;
  problems: TemplateProblem[];
  vocabulary: Vocabulary;
  /** Where the cursor is wanted, after a problem was chosen. */
  goTo?: { field: string; line: number };
}
