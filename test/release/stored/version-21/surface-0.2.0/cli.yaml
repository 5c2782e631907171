counterfoil:
  command: {aliases: []}
  --version: {takes: no value, in: [string], aliases: [-V]}
counterfoil init:
  command: {aliases: []}
  argument 1: {in: [string]}
  --source: {takes: a value, in: [], values: [stripe, shopify, woocommerce, smtp, none]}
  --provider: {takes: a value, in: [], values: [postmark, resend, mailgun, sendgrid, ses, smtp, sandbox]}
  --from: {takes: a value, in: [string]}
  --public-url: {takes: a value, in: [string]}
  --json: {takes: no value, in: [string]}
counterfoil providers:
  command: {aliases: []}
counterfoil providers check:
  command: {aliases: []}
  argument 1: {in: [string], variadic: true}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --from: {takes: a value, in: [string]}
  --to: {takes: a value, in: [string]}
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
counterfoil db:
  command: {aliases: []}
counterfoil db copy:
  command: {aliases: []}
  --to: {takes: a value, in: [string], required: true}
  --from: {takes: a value, in: [string]}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --json: {takes: no value, in: [string]}
counterfoil send:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --email: {takes: a value, in: [string]}
  --phone: {takes: a value, in: [string]}
  --name: {takes: a value, in: [string]}
  --locale: {takes: a value, in: [string]}
  --id: {takes: a value, in: [string]}
  --type: {takes: a value, in: [string], default: order.settled}
  --brand: {takes: a value, in: [string]}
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
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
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
  --paid-status: {takes: a value, in: [string]}
  --allow-duplicate: {takes: no value, in: [string]}
  --batch: {takes: a value, in: [string]}
counterfoil import recipients:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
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
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --map: {takes: a value, in: [string]}
  --ignore: {takes: a value, in: [string]}
  --encoding: {takes: a value, in: [string]}
  --dry-run: {takes: no value, in: [string]}
  --report: {takes: a value, in: [string]}
  --region: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --stream: {takes: a value, in: [string]}
  --all-streams: {takes: no value, in: [string]}
  --reason: {takes: a value, in: [], values: [hard_bounce, complaint, opted_out, provider_list, manual]}
counterfoil import audience:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --map: {takes: a value, in: [string]}
  --ignore: {takes: a value, in: [string]}
  --encoding: {takes: a value, in: [string]}
  --dry-run: {takes: no value, in: [string]}
  --report: {takes: a value, in: [string]}
  --region: {takes: a value, in: [string]}
  --event: {takes: a value, in: [string], required: true}
  --seal: {takes: no value, in: [string]}
counterfoil bounce:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --key-file: {takes: a value, in: [string]}
counterfoil explain:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  argument 2: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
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
counterfoil missing:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --map: {takes: a value, in: [string]}
  --ignore: {takes: a value, in: [string]}
  --encoding: {takes: a value, in: [string]}
  --id-prefix: {takes: a value, in: [string]}
  --paid-status: {takes: a value, in: [string]}
counterfoil reconcile:
  command: {aliases: []}
counterfoil reconcile list: &same1
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
counterfoil reconcile run: *same1
counterfoil reconcile dismiss:
  command: {aliases: []}
  argument 1: {in: [string], variadic: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --all: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string]}
counterfoil status:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --batch: {takes: no value, in: [string]}
  --watch: {takes: no value, in: [string], aliases: [-w]}
  --stall-after: {takes: a value, in: [string], default: 30000}
counterfoil tasks:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --event: {takes: a value, in: [string]}
  --batch: {takes: a value, in: [string]}
  --recipient: {takes: a value, in: [string]}
  --address: {takes: a value, in: [string]}
  --provider-id: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --state: {takes: a value, in: [], values: &same2 [queued, in_flight, retry_wait, uncertain, accepted, delivered, handed_off, unconfirmed, failed_terminal, skipped_preference, skipped_suppression, skipped_no_address, skipped_policy, shadowed, cancelled]}
  --reason: {takes: a value, in: [string]}
  --priority: {takes: a value, in: [], values: [transactional, bulk]}
  --stage: {takes: a value, in: [], values: [dispatch, confirm]}
  --outcome: {takes: a value, in: [], values: [failed, hard_bounce, soft_bounce, blocked, complaint]}
  --since: {takes: a value, in: [string]}
  --provider: {takes: a value, in: [string]}
  --sender: {takes: a value, in: [string]}
  --template: {takes: a value, in: [string]}
  --domain: {takes: a value, in: [string]}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
counterfoil failures:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --event: {takes: a value, in: [string]}
  --batch: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --skipped: {takes: no value, in: [string]}
counterfoil deliverability:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --by: {takes: a value, in: [], values: [provider, sender, template, domain], default: domain}
  --range: {takes: a value, in: [], values: [day, week, month], default: week}
  --over-time: {takes: no value, in: [string]}
counterfoil export:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --event: {takes: a value, in: [string]}
  --batch: {takes: a value, in: [string]}
  --recipient: {takes: a value, in: [string]}
  --address: {takes: a value, in: [string]}
  --provider-id: {takes: a value, in: [string]}
  --channel: {takes: a value, in: [], values: [email, sms]}
  --state: {takes: a value, in: [], values: *same2}
  --reason: {takes: a value, in: [string]}
  --priority: {takes: a value, in: [], values: [transactional, bulk]}
  --stage: {takes: a value, in: [], values: [dispatch, confirm]}
  --outcome: {takes: a value, in: [], values: [failed, hard_bounce, soft_bounce, blocked, complaint]}
  --since: {takes: a value, in: [string]}
  --provider: {takes: a value, in: [string]}
  --sender: {takes: a value, in: [string]}
  --template: {takes: a value, in: [string]}
  --domain: {takes: a value, in: [string]}
counterfoil capacity:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --response: {takes: a value, in: [string], default: 2m}
  --window: {takes: a value, in: [string]}
  --burst: {takes: a value, in: [string]}
counterfoil pause: &same3
  command: {aliases: []}
  argument 1: {in: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  argument 2: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
counterfoil resume: *same3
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
counterfoil levers: *same1
counterfoil replay:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  argument 2: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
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
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --as: {takes: a value, in: [], values: [sent, resend], required: true}
  --attempt: {takes: a value, in: [string]}
counterfoil redecide:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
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
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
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
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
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
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --reason: {takes: a value, in: [string]}
  --expires-at: {takes: a value, in: [string]}
counterfoil suppressions lift:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --only: {takes: a value, in: [string]}
  --stream: {takes: a value, in: [string]}
  --retry-providers: {takes: no value, in: [string]}
counterfoil recipients:
  command: {aliases: []}
counterfoil recipients show: &same6
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
counterfoil recipients set:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --email: {takes: a value, in: [string]}
  --sms: {takes: a value, in: [string]}
  --category: {takes: a value, in: [string]}
counterfoil recipients export:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --output: {takes: a value, in: [string], aliases: [-o]}
counterfoil recipients erase:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --yes: {takes: no value, in: [string]}
counterfoil rollout:
  command: {aliases: []}
counterfoil rollout show: *same1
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
  --dry-run: {takes: no value, in: [string]}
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
  --dry-run: {takes: no value, in: [string]}
counterfoil rollout finish: *same4
counterfoil compare:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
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
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --max-segments: {takes: a value, in: [string]}
  --folder: {takes: a value, in: [string]}
  --stored: {takes: no value, in: [string]}
  --revision: {takes: a value, in: [string]}
  --locale: {takes: a value, in: [string]}
  --sample: {takes: a value, in: [string]}
  --html: {takes: a value, in: [string]}
counterfoil templates backtest:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --max-segments: {takes: a value, in: [string]}
  --folder: {takes: a value, in: [string]}
  --stored: {takes: no value, in: [string]}
  --revision: {takes: a value, in: [string]}
  --limit: {takes: a value, in: [string]}
counterfoil templates test:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --max-segments: {takes: a value, in: [string]}
  --folder: {takes: a value, in: [string]}
  --stored: {takes: no value, in: [string]}
  --revision: {takes: a value, in: [string]}
  --locale: {takes: a value, in: [string]}
  --sample: {takes: a value, in: [string]}
  --email: {takes: a value, in: [string]}
  --phone: {takes: a value, in: [string]}
counterfoil templates push:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --max-segments: {takes: a value, in: [string]}
  --only: {takes: a value, in: [string], variadic: true}
  --force: {takes: no value, in: [string]}
  --overwrite: {takes: no value, in: [string]}
counterfoil templates pull:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --only: {takes: a value, in: [string], variadic: true}
  --overwrite: {takes: no value, in: [string]}
counterfoil templates add:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --folder: {takes: a value, in: [string]}
  --stored: {takes: no value, in: [string]}
  --force: {takes: no value, in: [string]}
counterfoil templates list: &same5
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
counterfoil templates history:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
counterfoil templates rollback:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --to: {takes: a value, in: [string]}
  --force: {takes: no value, in: [string]}
counterfoil types:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --config: {takes: a value, in: [string], aliases: [-c], env: COUNTERFOIL_CONFIG}
  --folder: {takes: a value, in: [string]}
  --stored: {takes: no value, in: [string]}
  --out: {takes: a value, in: [string], default: counterfoil-events.d.ts}
  --check: {takes: no value, in: [string]}
counterfoil brands:
  command: {aliases: []}
counterfoil brands list: *same5
counterfoil brands show: *same6
counterfoil brands set:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --name: {takes: a value, in: [string]}
  --logo-url: {takes: a value, in: [string]}
  --color: {takes: a value, in: [string]}
  --support-email: {takes: a value, in: [string]}
  --from: {takes: a value, in: [string]}
  --reply-to: {takes: a value, in: [string]}
  --sms-from: {takes: a value, in: [string]}
  --legal: {takes: a value, in: [string]}
counterfoil brands delete: *same6
counterfoil tenants:
  command: {aliases: []}
counterfoil tenants list:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
counterfoil tenants show: &same7
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
counterfoil tenants set:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --name: {takes: a value, in: [string]}
  --locale: {takes: a value, in: [string]}
  --time-zone: {takes: a value, in: [string]}
  --email-providers: {takes: a value, in: [string]}
  --sms-providers: {takes: a value, in: [string]}
  --sender-domains: {takes: a value, in: [string]}
  --rate-per-second: {takes: a value, in: [string]}
counterfoil tenants delete:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --yes: {takes: no value, in: [string]}
counterfoil alerts:
  command: {aliases: []}
counterfoil alerts list: *same1
counterfoil alerts test:
  command: {aliases: []}
  argument 1: {in: [string]}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --leave-open: {takes: no value, in: [string]}
counterfoil alerts silence:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --code: {takes: a value, in: [string]}
counterfoil alerts unsilence:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --approved-by: {takes: a value, in: [string]}
  --reason: {takes: a value, in: [string]}
  --code: {takes: a value, in: [string]}
counterfoil webhooks:
  command: {aliases: []}
counterfoil webhooks list: *same1
counterfoil webhooks test: *same7
counterfoil webhooks retry: *same7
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
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --scope: {takes: a value, in: [string], required: true}
counterfoil keys list: *same5
counterfoil keys revoke:
  command: {aliases: []}
  argument 1: {in: [string], required: true}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --force: {takes: no value, in: [string]}
counterfoil keys sign-out: *same6
counterfoil audit:
  command: {aliases: []}
  --url: {takes: a value, in: [string], default: http://127.0.0.1:8080, env: COUNTERFOIL_URL}
  --key: {takes: a value, in: [string], env: COUNTERFOIL_API_KEY}
  --json: {takes: no value, in: [string]}
  --tenant: {takes: a value, in: [string], env: COUNTERFOIL_TENANT}
  --limit: {takes: a value, in: [string], default: 50}
  --cursor: {takes: a value, in: [string]}
  --event: {takes: a value, in: [string]}
  --action: {takes: a value, in: [string]}
  --by: {takes: a value, in: [string]}
  --since: {takes: a value, in: [string]}
  --until: {takes: a value, in: [string]}
counterfoil demo:
  command: {aliases: []}
  --database-url: {takes: a value, in: [string]}
  --json: {takes: no value, in: [string]}
  --serve: {takes: no value, in: [string]}
  --port: {takes: a value, in: [string]}
  --seed: {takes: a value, in: [string], default: 1}
counterfoil drill:
  command: {aliases: []}
  argument 1: {in: [], values: [list, all, rejection, timeout-storm, stalled-worker, revoked-token, wrong-api-key, revoked-api-key, read-only-key, unreadable-requests, invalid-events, reused-event-id, unknown-tenant, orders-stop, wrong-stripe-secret, wrong-shopify-secret, wrong-woocommerce-secret, order-numbers-restart, wrong-shopify-topic, wrong-stripe-events, wrong-smtp-password, missing-receipts, broken-reconcile-query, no-worker, broken-template, unknown-type, expired-events, missing-addresses, missing-opt-ins, country-not-allowed, sms-budget-spent, mistyped-category, one-address-for-all, dollars-for-cents, renamed-field, unknown-brand, left-in-shadow, guard-left-on, guard-redirects, lost-configuration, left-paused, paused-tenant, limit-too-low, wrong-provider-token, provider-down, throttled, unverified-sender, blocked-as-spam, one-domain-blocks, provider-500, wrong-callback-password, webhook-removed, status-api-failing, locked-table, exclusive-lock, failing-trigger, failing-webhook, refused-alerts, stalled-wipe, stalled-erasure], required: true}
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
