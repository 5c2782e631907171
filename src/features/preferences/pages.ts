import type { Preferences } from "../../recipients/consent.js";
import type { Page } from "./page-layout.js";
import type { Words } from "./page-words.js";
import type { Choices } from "./preferences.js";

const TEXTS = "sms";
const CATEGORY = "category:";

const FOOTNOTE = `
<p class="note">{{#emailIsOff}}{{words.emailIsOff}}{{/emailIsOff}}{{^emailIsOff}}{{words.essential}}{{/emailIsOff}}</p>`;

const PREFERENCES = `
{{#saved}}<p class="saved" role="status">{{words.saved}}</p>{{/saved}}
{{#boxes.length}}
<form method="post">
<fieldset>
<legend>{{words.choose}}</legend>
{{#boxes}}
<input type="hidden" name="{{#wanted}}was-on{{/wanted}}{{^wanted}}was-off{{/wanted}}" value="{{key}}">
<label><input type="checkbox" name="on" value="{{key}}"{{#wanted}} checked{{/wanted}}{{#locked}} disabled{{/locked}}><span>{{label}}{{#hint}} <small>{{.}}</small>{{/hint}}</span></label>
{{/boxes}}
</fieldset>${FOOTNOTE}
<button>{{words.save}}</button>
</form>
{{/boxes.length}}
{{^boxes}}<p>{{#emailIsOff}}{{words.emailIsOff}}{{/emailIsOff}}{{^emailIsOff}}{{words.nothingToChoose}}{{/emailIsOff}}</p>{{/boxes}}`;

const UNSUBSCRIBE = `
<p>{{sentence}}</p>
{{#wanted}}<form method="post"><button>{{words.unsubscribe}}</button></form>{{/wanted}}${FOOTNOTE}
<p><a href="{{preferencesUrl}}">{{words.manage}}</a></p>`;

export function preferencesPage(words: Words, { categories, texts, emailIsOff }: Choices, saved: boolean): Page {
  const boxes = categories.map(({ name, label, wanted }) => ({
    key: CATEGORY + name,
    label,
    wanted,
    hint: "",
    locked: false,
  }));
  if (texts !== undefined) {
    const hint = { on: words.textsHint, off: words.textsAreOff, stopped: words.textsAreStopped }[texts];
    boxes.push({ key: TEXTS, label: words.texts, wanted: texts === "on", hint, locked: texts !== "on" });
  }
  return { title: words.preferences, body: PREFERENCES, view: { boxes, emailIsOff, saved } };
}

/**
 * Only the boxes that were changed, so that a stale tab cannot undo an unsubscribe. Texts can only be turned off,
 * because a link can be forwarded, and so proves nothing about who holds the phone.
 */
export function changeFrom(form: URLSearchParams, { categories, texts }: Choices): Preferences {
  const changeOf = (key: string): boolean | undefined => {
    const on = form.getAll("on").includes(key);
    return form.getAll(on ? "was-off" : "was-on").includes(key) ? on : undefined;
  };
  const stopsTexts = texts !== undefined && changeOf(TEXTS) === false;
  const changed = categories.flatMap(({ name }) => {
    const wanted = changeOf(CATEGORY + name);
    return wanted === undefined ? [] : [[name, wanted] as const];
  });
  return { ...(stopsTexts && { sms: false }), ...(changed.length > 0 && { categories: Object.fromEntries(changed) }) };
}

export function unsubscribePage(
  words: Words,
  { label, wanted }: Choices["categories"][number],
  { emailIsOff }: Choices,
  preferencesUrl: string,
): Page {
  const sentence = (wanted ? words.question : words.noLonger).replace("%s", () => label);
  return {
    title: wanted ? words.unsubscribe : words.unsubscribed,
    body: UNSUBSCRIBE,
    view: { sentence, wanted, emailIsOff, preferencesUrl },
  };
}

export function problemPage(title: string, hint: string): Page {
  return { title, body: "<p>{{hint}}</p>", view: { hint } };
}
