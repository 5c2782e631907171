counterfoil:
  command: {aliases: []}
  --version: {takes: no value, in: [string], aliases: [-V]}
counterfoil init:
  command: {aliases: []}
  argument 1: {in: [string]}
  --json: {takes: no value, in: [string]}
counterfoil serve:
  command: {aliases: []}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --roles: {takes: a value, in: [string]}
  --paused: {takes: no value, in: [string]}
counterfoil migrate:
  command: {aliases: []}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --json: {takes: no value, in: [string]}
counterfoil send:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --email: {takes: a value, in: [string]}
  --phone: {takes: a value, in: [string]}
  --name: {takes: a value, in: [string]}
  --locale: {takes: a value, in: [string]}
  --id: {takes: a value, in: [string]}
  --type: {takes: a value, in: [string], default: order.settled}
  --data: {takes: a value, in: [string]}
  --no-wait: {takes: no value, in: [string]}
counterfoil import:
  command: {aliases: []}
counterfoil import events:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --map: {takes: a value, in: [string]}
  --ignore: {takes: a value, in: [string]}
  --encoding: {takes: a value, in: [string]}
  --dry-run: {takes: no value, in: [string]}
  --report: {takes: a value, in: [string]}
  --region: {takes: a value, in: [string]}
  --amounts: {takes: a value, in: [], values: [major, minor]}
  --decimal: {takes: a value, in: [], values: [point, comma]}
  --currency: {takes: a value, in: [string]}
  --date-order: {takes: a value, in: [], values: [dmy, mdy, ymd]}
  --time-zone: {takes: a value, in: [string]}
  --type: {takes: a value, in: [string]}
  --id-prefix: {takes: a value, in: [string]}
  --batch: {takes: a value, in: [string]}
counterfoil import recipients:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --map: {takes: a value, in: [string]}
  --ignore: {takes: a value, in: [string]}
  --encoding: {takes: a value, in: [string]}
  --dry-run: {takes: no value, in: [string]}
  --report: {takes: a value, in: [string]}
  --region: {takes: a value, in: [string]}
counterfoil import suppressions:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --map: {takes: a value, in: [string]}
  --ignore: {takes: a value, in: [string]}
  --encoding: {takes: a value, in: [string]}
  --dry-run: {takes: no value, in: [string]}
  --report: {takes: a value, in: [string]}
  --region: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --reason: {takes: a value, in: [], values: [hard_bounce, complaint, opted_out, provider_list, manual]}
counterfoil import audience:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --map: {takes: a value, in: [string]}
  --ignore: {takes: a value, in: [string]}
  --encoding: {takes: a value, in: [string]}
  --dry-run: {takes: no value, in: [string]}
  --report: {takes: a value, in: [string]}
  --region: {takes: a value, in: [string]}
  --event: {takes: a value, in: [string], required: true}
  --seal: {takes: no value, in: [string]}
counterfoil explain:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  argument 2: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --brief: {takes: no value, in: [string]}
  --limit: {takes: a value, in: [string], default: 20}
counterfoil doctor:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --dns: {takes: no value, in: [string]}
  --domain: {takes: a value, in: [string]}
  --dkim-selector: {takes: a value, in: [string]}
  --resolver: {takes: a value, in: [string]}
counterfoil status:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --batch: {takes: no value, in: [string]}
  --watch: {takes: no value, in: [string], aliases: [-w]}
  --stall-after: {takes: a value, in: [string], default: 30000}
counterfoil tasks:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --event: {takes: a value, in: [string]}
  --batch: {takes: a value, in: [string]}
  --recipient: {takes: a value, in: [string]}
  --address: {takes: a value, in: [string]}
  --provider-id: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --state: {takes: a value, in: [], values: &same1 [queued, in_flight, retry_wait, uncertain, accepted, delivered, handed_off, unconfirmed, failed_terminal, skipped_preference, skipped_suppression, skipped_no_address, skipped_policy, shadowed, cancelled]}
  --reason: {takes: a value, in: [string]}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
counterfoil failures:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --event: {takes: a value, in: [string]}
  --batch: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --skipped: {takes: no value, in: [string]}
counterfoil export:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --event: {takes: a value, in: [string]}
  --batch: {takes: a value, in: [string]}
  --recipient: {takes: a value, in: [string]}
  --address: {takes: a value, in: [string]}
  --provider-id: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --state: {takes: a value, in: [], values: *same1}
  --reason: {takes: a value, in: [string]}
counterfoil capacity:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --response: {takes: a value, in: [string], default: 2m}
  --window: {takes: a value, in: [string]}
  --burst: {takes: a value, in: [string]}
counterfoil pause: &same2
  command: {aliases: []}
  argument 1: {in: [], values: [dispatch, channel, provider, batch], required: true}
  argument 2: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
counterfoil resume: *same2
counterfoil limit:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --rate: {takes: a value, in: [string]}
  --concurrency: {takes: a value, in: [string]}
  --polls: {takes: a value, in: [string]}
  --reset: {takes: no value, in: [string]}
counterfoil levers: &same3
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
counterfoil replay:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  argument 2: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string], required: true}
  --reason: {takes: a value, in: [string], required: true}
  --channel: {takes: a value, in: [], values: [email, sms], required: true}
  --task-version: {takes: a value, in: [string], required: true}
  --allow-duplicate: {takes: no value, in: [string]}
  --address: {takes: a value, in: [string]}
  --rerender: {takes: no value, in: [string]}
  --idempotency-key: {takes: a value, in: [string]}
  --template-revision: {takes: a value, in: [string]}
  --payload-hash: {takes: a value, in: [string]}
  --dry-run: {takes: no value, in: [string]}
counterfoil resolve:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --as: {takes: a value, in: [], values: [sent, resend], required: true}
  --attempt: {takes: a value, in: [string]}
counterfoil redecide:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --event: {takes: a value, in: [string]}
  --batch: {takes: a value, in: [string]}
  --type: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --task-reason: {takes: a value, in: [string]}
  --confirm: {takes: a value, in: [string]}
counterfoil cancel:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --batch: {takes: no value, in: [string]}
counterfoil suppressions:
  command: {aliases: []}
counterfoil suppressions list:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --reason: {takes: a value, in: [string]}
counterfoil suppressions add:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --expires-at: {takes: a value, in: [string]}
counterfoil suppressions lift:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --only: {takes: a value, in: [string]}
counterfoil recipients:
  command: {aliases: []}
counterfoil recipients show: &same5
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
counterfoil recipients set:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --email: {takes: a value, in: [string]}
  --sms: {takes: a value, in: [string]}
  --category: {takes: a value, in: [string]}
counterfoil recipients export:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --output: {takes: a value, in: [string], aliases: [-o]}
counterfoil recipients erase:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --yes: {takes: no value, in: [string]}
counterfoil rollout:
  command: {aliases: []}
counterfoil rollout show: *same3
counterfoil rollout shadow: &same4
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
counterfoil rollout set:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --type: {takes: a value, in: [string]}
  --template-revision: {takes: a value, in: [string]}
counterfoil rollout remove:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --type: {takes: a value, in: [string]}
  --template-revision: {takes: a value, in: [string]}
counterfoil rollout finish: *same4
counterfoil compare:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --map: {takes: a value, in: [string]}
  --ignore: {takes: a value, in: [string]}
  --encoding: {takes: a value, in: [string]}
  --id-prefix: {takes: a value, in: [string]}
  --since: {takes: a value, in: [string]}
  --until: {takes: a value, in: [string]}
  --type: {takes: a value, in: [string]}
  --samples: {takes: a value, in: [string], default: 5}
counterfoil templates:
  command: {aliases: []}
counterfoil templates check:
  command: {aliases: []}
  argument 1: {in: [string]}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --max-segments: {takes: a value, in: [string]}
  --json: {takes: no value, in: [string]}
counterfoil templates preview:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --max-segments: {takes: a value, in: [string]}
  --folder: {takes: a value, in: [string]}
  --locale: {takes: a value, in: [string]}
  --sample: {takes: a value, in: [string]}
  --html: {takes: a value, in: [string]}
  --stored: {takes: no value, in: [string]}
  --revision: {takes: a value, in: [string]}
counterfoil templates push:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --max-segments: {takes: a value, in: [string]}
  --only: {takes: a value, in: [string], variadic: true}
  --force: {takes: no value, in: [string]}
counterfoil templates list: &same6
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
counterfoil templates history:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
counterfoil templates rollback:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --to: {takes: a value, in: [string]}
counterfoil webhooks:
  command: {aliases: []}
counterfoil webhooks list: *same3
counterfoil webhooks test: *same5
counterfoil webhooks retry: *same5
counterfoil verify:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --limit: {takes: a value, in: [string], default: 100}
counterfoil keys:
  command: {aliases: []}
counterfoil keys create:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --scope: {takes: a value, in: [string], required: true}
counterfoil keys list: *same6
counterfoil keys revoke: *same5
counterfoil audit:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
  --event: {takes: a value, in: [string]}
  --action: {takes: a value, in: [string]}
counterfoil demo:
  command: {aliases: []}
  --database-url: {takes: a value, in: [string]}
  --json: {takes: no value, in: [string]}
  --serve: {takes: no value, in: [string]}
  --port: {takes: a value, in: [string]}
  --seed: {takes: a value, in: [string], default: 1}
counterfoil drill:
  command: {aliases: []}
  argument 1: {in: [], values: [rejection, timeout-storm, stalled-worker, revoked-token], required: true}
  --database-url: {takes: a value, in: [string]}
  --json: {takes: no value, in: [string]}
counterfoil simulate:
  command: {aliases: []}
  --providers: {takes: a value, in: [string], default: [postmark, twilio, smtp]}
  --port: {takes: a value, in: [string]}
  --callbacks: {takes: a value, in: [string]}
  --write-config: {takes: a value, in: [string]}
  --fault: {takes: a value, in: [string]}
  --seed: {takes: a value, in: [string], default: 1}
  --latency: {takes: a value, in: [string]}
  --search-lag: {takes: a value, in: [string]}
  --delivery-delay: {takes: a value, in: [string]}
  --quiet: {takes: no value, in: [string], aliases: [-q]}
  --json: {takes: no value, in: [string]}
