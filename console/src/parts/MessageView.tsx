import { Paperclip } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { BASE_PATH, type Message } from "../lib/api";
import { plural } from "../lib/format";
import { Segments } from "../ui/fields";

/** The frame's sandbox and content policy block all scripts and requests, except images when `showsImages` is set. */
function HtmlFrame({ html, showsImages }: { html: string; showsImages?: boolean }): ReactElement {
  const [page, setPage] = useState<Document | null>(null);
  useEffect(() => {
    if (!page) return;
    page.documentElement.innerHTML = html;
    // The sandbox opens no windows, so this makes every link do nothing.
    page.head.prepend(Object.assign(page.createElement("base"), { target: "_blank" }));
  }, [page, html]);
  return (
    <iframe
      className="message-frame"
      title="The email's HTML"
      sandbox="allow-same-origin"
      src={`${BASE_PATH}/message-frame${showsImages ? "?images=true" : ""}`}
      onLoad={({ currentTarget }) => setPage(currentTarget.contentDocument)}
    />
  );
}

/** `showsImages` is for samples. Fetching the images of a real message could count as its recipient opening it. */
export function MessageView({ message, showsImages }: { message: Message; showsImages?: boolean }): ReactElement {
  const { subject, text, html, attachments = [], encoding, segments } = message;
  const [part, setPart] = useState<"html" | "text" | "source">("html");
  if (subject === undefined) {
    return (
      <div>
        <p className="bubble">{text}</p>
        <small>
          {plural(segments ?? 1, "segment")}, {encoding === "ucs2" ? "UCS-2" : "GSM-7"}
        </small>
      </div>
    );
  }
  return (
    <div className="stack">
      <div className="row">
        <strong className="grow">{subject}</strong>
        {html && (
          <Segments
            label="Part"
            options={{ html: "HTML", text: "Text", source: "Source" }}
            value={part}
            onChange={setPart}
          />
        )}
      </div>
      {html && part === "html" ? (
        <HtmlFrame html={html} showsImages={showsImages} />
      ) : (
        <pre className="message-text">{html && part === "source" ? html : text}</pre>
      )}
      {attachments.map(({ filename, size, sha256 }) => (
        <p key={filename + sha256} className="row muted">
          <Paperclip /> {filename}, {plural(size, "byte")}
        </p>
      ))}
    </div>
  );
}
