import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useState } from "react";
import { api, hasStatus, type PreviewRequest, type TemplatePreview } from "../../lib/api";
import { MessageView } from "../../parts/MessageView";
import { Options, Segments } from "../../ui/fields";
import { ChannelName } from "../../ui/marks";
import { Card } from "../../ui/Page";
import { Loading, Notice, Problem } from "../../ui/states";
import { languageName } from "./texts";

/** In CSS pixels. The frame really is this wide, so that the email's media queries apply, and is scaled to fit. */
const WIDTHS = { desktop: 680, phone: 375 };

interface PreviewProps {
  type: string;
  request: PreviewRequest & { locale: string };
  locales: string[];
  onLocale: (locale: string) => void;
  samples: string[];
  sample: string | undefined;
  onSample: (name: string) => void;
  actions?: ReactNode;
}

function Email({ email }: { email: NonNullable<TemplatePreview["email"]> }): ReactElement {
  const [device, setDevice] = useState<keyof typeof WIDTHS>("desktop");
  const [scheme, setScheme] = useState<"light" | "dark">("light");
  const isInverted = scheme === "dark" && !/prefers-color-scheme|light-dark\(/.test(email.html ?? "");
  const fit = (element: HTMLDivElement): (() => void) => {
    const observer = new ResizeObserver(() => {
      element.style.setProperty("--width", `${WIDTHS[device]}px`);
      element.style.setProperty("--scale", String(Math.min(1, element.clientWidth / WIDTHS[device])));
    });
    observer.observe(element);
    return () => observer.disconnect();
  };
  return (
    <>
      <div className="row">
        <span className="grow muted">
          <ChannelName channel="email" />
        </span>
        {email.html && (
          <>
            <Segments
              label="Width"
              options={{ desktop: "Desktop", phone: "Phone" }}
              value={device}
              onChange={setDevice}
            />
            <Segments label="Colours" options={{ light: "Light", dark: "Dark" }} value={scheme} onChange={setScheme} />
          </>
        )}
      </div>
      <div ref={fit} className="device" data-scheme={isInverted ? "inverted" : scheme}>
        <MessageView message={email} showsImages />
      </div>
      {isInverted && email.html && (
        <small>
          This email has no dark styles. Some mail apps invert it, roughly like this, and others leave it light.
        </small>
      )}
    </>
  );
}

export function Preview(props: PreviewProps): ReactElement {
  const { type, request, locales, onLocale, samples, sample, onSample, actions } = props;
  const { data, error } = useQuery({
    queryKey: ["preview", type, request],
    queryFn: () => api.templates.preview(type, request),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  // A half-typed tag cannot be rendered, and the last good preview is more use than none.
  const [shown, setShown] = useState(data);
  if (data && data !== shown) setShown(data);
  return (
    <Card title="Preview" actions={actions}>
      {(locales.length > 1 || samples.length > 1) && (
        <div className="toolbar">
          <select aria-label="Preview in" value={request.locale} onChange={({ target }) => onLocale(target.value)}>
            <Options of={Object.fromEntries(locales.map((tag) => [tag, languageName(tag)]))} />
          </select>
          {samples.length > 1 && (
            <select aria-label="Preview with" value={sample} onChange={({ target }) => onSample(target.value)}>
              <Options of={Object.fromEntries(samples.map((name) => [name, `Sample: ${name}`]))} />
            </select>
          )}
        </div>
      )}
      <div className="padded stack preview">
        {hasStatus(error, 400) ? (
          <Notice tone="warn">The preview waits until this is mended: {error.message}</Notice>
        ) : (
          <Problem error={error} />
        )}
        {!shown && !error && <Loading />}
        {shown?.email && <Email email={shown.email} />}
        {shown?.sms && (
          <>
            <span className="muted">
              <ChannelName channel="sms" />
            </span>
            <MessageView message={shown.sms} />
          </>
        )}
      </div>
    </Card>
  );
}
