import { useQuery } from "@tanstack/react-query";
import { Send } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { api, type Channel, LIVE, type TestSend, type TestSendRequest } from "../../lib/api";
import { words } from "../../lib/format";
import { storyOf } from "../../lib/url";
import { Action } from "../../ui/Action";
import { Field } from "../../ui/fields";
import type { Form } from "../../ui/form";
import { ChannelName, StateBadge } from "../../ui/marks";
import { Notice } from "../../ui/states";

interface TestActionProps {
  type: string;
  request: TestSendRequest;
  channels: Channel[];
  onSent: (sent: TestSend) => void;
}

export function TestAction({ type, request, channels, onSent }: TestActionProps): ReactElement {
  const run = async (form: Form): Promise<string> => {
    const [email, phone] = [form.text("email"), form.text("phone")];
    if (!email && !phone) throw new Error("Give an address to send it to");
    onSent(await api.templates.test(type, { ...request, email, phone }));
    return `The test is queued for ${[email, phone].filter(Boolean).join(" and ")}`;
  };
  return (
    <Action needs="admin" label="Send a test" icon={Send} title="Send a test" confirm="Send" run={run}>
      <p className="muted">It sends what the preview shows, saved or not, as a real message marked [Test].</p>
      {channels.includes("email") && <Field label="Email address" name="email" type="email" autoComplete="email" />}
      {channels.includes("sms") && <Field label="Phone number" name="phone" type="tel" autoComplete="tel" />}
    </Action>
  );
}

/** The guard or a suppression may still stop a test, so it is followed to its end. */
export function TestProgress({ sent }: { sent: TestSend }): ReactElement {
  const { eventId } = sent;
  const { data } = useQuery({
    queryKey: ["test", eventId],
    queryFn: () => api.tasks.list({ event: eventId }),
    ...LIVE,
  });
  return (
    <Notice tone="quiet" action={<Link to={storyOf(sent)}>Follow it</Link>}>
      <div className="row" role="status">
        <strong>Your test</strong>
        {data?.items.map(({ id, channel, state, reason }) => (
          <span key={id} className="row">
            <ChannelName channel={channel} />
            <StateBadge state={state} />
            {/^(?:skipped|failed)/.test(state) && reason && words(reason)}
          </span>
        ))}
      </div>
    </Notice>
  );
}
