import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import type { Backtest, TemplateProblem } from "../../lib/api";
import { plural } from "../../lib/format";
import { to } from "../../lib/url";
import { fieldOf, labelOf } from "./texts";

type Listed = TemplateProblem & Partial<Backtest["failures"][number]>;

interface ProblemsProps {
  problems: Listed[];
  onGoTo?: (problem: TemplateProblem) => void;
}

function Events({ problem: { count = 0, eventIds = [], failsAlready } }: { problem: Listed }): ReactElement {
  return (
    <small>
      {plural(count, "event")}
      {failsAlready && ", failing already"}:{" "}
      {eventIds.map((id, index) => (
        <span key={id}>
          {index > 0 && ", "}
          <Link to={to("/event", { id })}>{id}</Link>
        </span>
      ))}
      {count > eventIds.length && " and more"}
    </small>
  );
}

export function Problems({ problems, onGoTo }: ProblemsProps): ReactNode {
  if (problems.length === 0) return null;
  const byKey = new Map(problems.map((one) => [[one.field, one.line, one.message].join(), one]));
  return (
    <ul className="checks problems" aria-label="Problems">
      {[...byKey].map(([key, problem]) => {
        const { severity, line, message, sample, count } = problem;
        const place = labelOf(fieldOf(problem)) + (line ? `, line ${line}` : "");
        return (
          <li key={key} className={severity === "error" ? "bad" : "warn"}>
            {severity === "error" ? <CircleAlert /> : <TriangleAlert />}
            <div>
              <span className="unseen">{severity === "error" ? "Error: " : "Warning: "}</span>
              {onGoTo ? (
                <button type="button" onClick={() => onGoTo(problem)}>
                  {place}
                </button>
              ) : (
                <strong>{place}</strong>
              )}
              : {message}
              {count ? <Events problem={problem} /> : sample && <span className="muted"> (sample {sample})</span>}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
