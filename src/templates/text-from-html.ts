import { compile } from "html-to-text";

/** Far deeper than any email's tables. Beyond it, the converter's recursion would overflow the stack. */
const MAX_DEPTH = 300;

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];

/** The text part of an email that was written only as HTML. A table's rows become lines, and links show their address. */
export const textFromHtml: (html: string) => string = compile({
  wordwrap: false,
  limits: { maxDepth: MAX_DEPTH },
  selectors: [
    { selector: "a", options: { hideLinkHrefIfSameAsText: true, linkBrackets: ["(", ")"] } },
    { selector: "img", format: "skip" },
    { selector: "title", format: "skip" },
    { selector: "style", format: "skip" },
    // The line that an inbox shows beside the subject is hidden in the body.
    { selector: '[style*="display:none"]', format: "skip" },
    { selector: '[style*="display: none"]', format: "skip" },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { prefix: "", suffix: " " } })),
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
  ],
});
