GET /healthz:
  route: {}
GET /healthz 200: &same1
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.status: {out: [], values: [ok], required: true}
GET /healthz default: &same2
  response: {mediaTypes: [application/problem+json]}
  body: {out: [object]}
  body.type: {out: [string], required: true}
  body.title: {out: [string], required: true}
  body.status: {out: [integer], required: true}
  body.code: {out: [string], required: true}
  body.detail: {out: [string], required: true}
  body.field: {out: [string]}
GET /readyz:
  route: {}
GET /readyz 200: *same1
GET /readyz default: *same2
GET /metrics:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /metrics default: *same2
POST /v1/events:
  route: {needsKey: true, scopes: [ingest, admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.occurredAt: {in: [string], format: date-time}
  body.recipients: {in: [array], maxItems: 10000}
  body.recipients[]: {in: [object], closed: true}
  body.recipients[].id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.recipients[].name: {in: [string, "null"], maxLength: 500}
  body.recipients[].email: {in: [string, "null"], maxLength: 500}
  body.recipients[].phone: {in: [string, "null"], maxLength: 500}
  body.recipients[].locale: {in: [string, "null"], maxLength: 500}
  body.recipients[].timeZone: {in: [string, "null"], maxLength: 500}
  body.recipients[].optIn: {in: [array, "null"], maxItems: 2}
  body.recipients[].optIn[]: {in: [], values: [email, sms]}
  body.recipients[].data: {in: [object, "null"]}
  body.data: {in: [object]}
  body.batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.channels: {in: [array], minItems: 1}
  body.channels[]: {in: [], values: [email, sms]}
  body.sendAt: {in: [string], format: date-time}
  body.expiresAt: {in: [string], format: date-time}
  body.priority: {in: [], values: [transactional, bulk]}
  body.open: {in: [boolean]}
  body.attachments: {in: [array], maxItems: 10}
  body.attachments[]: {in: [object], closed: true}
  body.attachments[].filename: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.attachments[].contentType: {in: [string]}
  body.attachments[].content: {in: [string], required: true, pattern: "^$|^(?:[0-9a-zA-Z+/]{4})*(?:(?:[0-9a-zA-Z+/]{2}==)|(?:[0-9a-zA-Z+/]{3}=))?$", format: byte}
POST /v1/events 200: &same3
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string, "null"], required: true}
  body.status: {out: [], values: [created, duplicate, conflict, invalid], required: true}
  body.senders: {out: [object], required: true}
  body.senders.email: {out: [], values: [counterfoil, legacy], required: true}
  body.senders.sms: {out: [], values: [counterfoil, legacy], required: true}
  body.field: {out: [string]}
  body.problem: {out: [string]}
POST /v1/events 202: *same3
POST /v1/events default: *same2
POST /v1/events/bulk:
  route: {needsKey: true, scopes: [ingest, admin], mediaTypes: [application/json]}
  body: {in: [object], required: true}
  body.events: {in: [array], required: true, maxItems: 1000}
  body.events[]: {in: [object], closed: true}
  body.events[].id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.events[].type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.events[].occurredAt: {in: [string], format: date-time}
  body.events[].recipients: {in: [array], maxItems: 10000}
  body.events[].recipients[]: {in: [object], closed: true}
  body.events[].recipients[].id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.events[].recipients[].name: {in: [string, "null"], maxLength: 500}
  body.events[].recipients[].email: {in: [string, "null"], maxLength: 500}
  body.events[].recipients[].phone: {in: [string, "null"], maxLength: 500}
  body.events[].recipients[].locale: {in: [string, "null"], maxLength: 500}
  body.events[].recipients[].timeZone: {in: [string, "null"], maxLength: 500}
  body.events[].recipients[].optIn: {in: [array, "null"], maxItems: 2}
  body.events[].recipients[].optIn[]: {in: [], values: [email, sms]}
  body.events[].recipients[].data: {in: [object, "null"]}
  body.events[].data: {in: [object]}
  body.events[].batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.events[].channels: {in: [array], minItems: 1}
  body.events[].channels[]: {in: [], values: [email, sms]}
  body.events[].sendAt: {in: [string], format: date-time}
  body.events[].expiresAt: {in: [string], format: date-time}
  body.events[].priority: {in: [], values: [transactional, bulk]}
  body.events[].open: {in: [boolean]}
  body.events[].attachments: {in: [array], maxItems: 10}
  body.events[].attachments[]: {in: [object], closed: true}
  body.events[].attachments[].filename: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.events[].attachments[].contentType: {in: [string]}
  body.events[].attachments[].content: {in: [string], required: true, pattern: "^$|^(?:[0-9a-zA-Z+/]{4})*(?:(?:[0-9a-zA-Z+/]{2}==)|(?:[0-9a-zA-Z+/]{3}=))?$", format: byte}
POST /v1/events/bulk 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [string, "null"], required: true}
  body.items[].status: {out: [], values: [created, duplicate, conflict, invalid], required: true}
  body.items[].senders: {out: [object], required: true}
  body.items[].senders.email: {out: [], values: [counterfoil, legacy], required: true}
  body.items[].senders.sms: {out: [], values: [counterfoil, legacy], required: true}
  body.items[].field: {out: [string]}
  body.items[].problem: {out: [string]}
POST /v1/events/bulk default: *same2
POST /v1/events/{id}/recipients:
  route: {needsKey: true, scopes: [ingest, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true}
  body.recipients: {in: [array], required: true, maxItems: 10000}
  body.recipients[]: {in: [object], closed: true}
  body.recipients[].id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.recipients[].name: {in: [string, "null"], maxLength: 500}
  body.recipients[].email: {in: [string, "null"], maxLength: 500}
  body.recipients[].phone: {in: [string, "null"], maxLength: 500}
  body.recipients[].locale: {in: [string, "null"], maxLength: 500}
  body.recipients[].timeZone: {in: [string, "null"], maxLength: 500}
  body.recipients[].optIn: {in: [array, "null"], maxItems: 2}
  body.recipients[].optIn[]: {in: [], values: [email, sms]}
  body.recipients[].data: {in: [object, "null"]}
POST /v1/events/{id}/recipients 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.added: {out: [integer], required: true}
  body.duplicates: {out: [integer], required: true}
  body.conflicts: {out: [array], required: true}
  body.conflicts[]: {out: [string]}
POST /v1/events/{id}/recipients default: *same2
POST /v1/events/{id}/seal:
  route: {needsKey: true, scopes: [ingest, admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
POST /v1/events/{id}/seal 200: &same4
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.snapshotAt: {out: [string], required: true}
  body.unexpanded: {out: [integer], required: true}
  body.open: {out: [boolean], required: true}
  body.done: {out: [boolean], required: true}
  body.cancelledAt: {out: [string, "null"], required: true}
  body.counts: {out: [object], required: true}
  body.counts.*: {out: [object]}
  body.counts.*.*: {out: [integer]}
  body.reasons: {out: [array], required: true}
  body.reasons[]: {out: [object]}
  body.reasons[].channel: {out: [], values: [email, sms], required: true}
  body.reasons[].state: {out: [], values: &same6 [queued, in_flight, retry_wait, uncertain, accepted, delivered, handed_off, unconfirmed, failed_terminal, skipped_preference, skipped_suppression, skipped_no_address, skipped_policy, shadowed, cancelled], required: true}
  body.reasons[].reason: {out: [], values: &same7 [ready, scheduled, quiet_hours, awaiting_fallback, fallback_needed, batch_paused, batch_resumed, replayed, redecided, leased, no_address, preference_off, category_off, no_opt_in, suppressed_hard_bounce, suppressed_soft_bounce, suppressed_complaint, suppressed_opted_out, suppressed_provider_list, suppressed_manual, country_not_allowed, recipient_cap, prefix_cap, segment_cap, fallback_not_needed, outside_rollout, event_cancelled, batch_cancelled, erased, unknown_template, no_channel, missing_variable, render_failed, too_many_segments, expired, payload_corrupt, attempts_exhausted, poison, horizon_passed, accepted, handed_off, delivered, complaint, provider_note, accepted_late, lease_expired, adapter_failed, held_for_operator, not_found, resend_unverified, resolved_sent, resolved_resend, withdrawal_pending, invalid_address, hard_bounce, recipient_opted_out, provider_suppressed, soft_bounce, message_rejected, message_too_large, blocked, undelivered, destination_not_allowed, deferred, provider_unreachable, provider_unavailable, provider_throttled, provider_over_quota, bad_credentials, sender_rejected, account_blocked, lease_lapsed, request_timeout, connection_lost, provider_error, unreadable_response], required: true}
  body.reasons[].count: {out: [integer], required: true}
  body.tasksUrl: {out: [string], required: true}
  body.type: {out: [string], required: true}
  body.batch: {out: [string, "null"], required: true}
  body.priority: {out: [], values: [transactional, bulk], required: true}
  body.senders: {out: [object], required: true}
  body.senders.email: {out: [], values: [counterfoil, legacy], required: true}
  body.senders.sms: {out: [], values: [counterfoil, legacy], required: true}
  body.templateRevision: {out: [integer, "null"], required: true}
  body.occurredAt: {out: [string], required: true}
  body.recordedAt: {out: [string], required: true}
  body.sendAt: {out: [string, "null"], required: true}
  body.expiresAt: {out: [string, "null"], required: true}
  body.purged: {out: [], values: [nothing, content, history], required: true}
POST /v1/events/{id}/seal default: *same2
GET /v1/events/{id}: &same5
  route: {needsKey: true, scopes: [ingest, read, support, admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/events/{id} 200: *same4
GET /v1/events/{id} default: *same2
POST /v1/events/{id}/cancel:
  route: {needsKey: true, scopes: [ingest, support, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
POST /v1/events/{id}/cancel 200: *same4
POST /v1/events/{id}/cancel default: *same2
GET /v1/batches/{id}: *same5
GET /v1/batches/{id} 200: &same8
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.snapshotAt: {out: [string], required: true}
  body.unexpanded: {out: [integer], required: true}
  body.open: {out: [boolean], required: true}
  body.done: {out: [boolean], required: true}
  body.cancelledAt: {out: [string, "null"], required: true}
  body.counts: {out: [object], required: true}
  body.counts.*: {out: [object]}
  body.counts.*.*: {out: [integer]}
  body.reasons: {out: [array], required: true}
  body.reasons[]: {out: [object]}
  body.reasons[].channel: {out: [], values: [email, sms], required: true}
  body.reasons[].state: {out: [], values: *same6, required: true}
  body.reasons[].reason: {out: [], values: *same7, required: true}
  body.reasons[].count: {out: [integer], required: true}
  body.tasksUrl: {out: [string], required: true}
GET /v1/batches/{id} default: *same2
POST /v1/batches/{id}/cancel:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
POST /v1/batches/{id}/cancel 200: *same8
POST /v1/batches/{id}/cancel default: *same2
GET /v1/pipeline:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/pipeline 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.snapshotAt: {out: [string], required: true}
  body.status: {out: [], values: [ok, warning, critical], required: true}
  body.findings: {out: [array], required: true}
  body.findings[]: {out: [object]}
  body.findings[].code: {out: [], values: [no_live_worker, operator_paused, provider_paused, provider_down, provider_throttled, rate_limited, expansion_behind, channel_flat, broad_slowdown, polling_behind, callbacks_stopped, leases_not_renewed, uncertain_held, poison_task, confirmation_overdue, failures_rising, complaint_rate, bounce_rate, long_transaction, suppressions_rising], required: true}
  body.findings[].severity: {out: [], values: [critical, warning, notice], required: true}
  body.findings[].cause: {out: [string], required: true}
  body.findings[].evidence: {out: [array], required: true}
  body.findings[].evidence[]: {out: [string]}
  body.findings[].advice: {out: [string], required: true}
  body.findings[].command: {out: [string], required: true}
  body.findings[].stage: {out: [], values: [expand, dispatch, confirm]}
  body.findings[].channel: {out: [], values: [email, sms]}
  body.findings[].lane: {out: [], values: [transactional, bulk]}
  body.findings[].provider: {out: [string]}
  body.findings[].pause: {out: [object]}
  body.findings[].pause.scope: {out: [], values: [dispatch, channel, provider, batch], required: true}
  body.findings[].pause.key: {out: [string, "null"], required: true}
  body.findings[].pause.at: {out: [string], required: true}
  body.findings[].pause.actor: {out: [string], required: true}
  body.findings[].pause.reason: {out: [string, "null"], required: true}
  body.queues: {out: [array], required: true}
  body.queues[]: {out: [object]}
  body.queues[].stage: {out: [], values: [expand, dispatch, confirm], required: true}
  body.queues[].channel: {out: ["null"], values: [email, sms], required: true}
  body.queues[].lane: {out: [], values: [transactional, bulk], required: true}
  body.queues[].count: {out: [integer], required: true}
  body.queues[].scheduled: {out: [integer], required: true}
  body.queues[].position: {out: [object, "null"], required: true}
  body.queues[].position.at: {out: [string], required: true}
  body.queues[].position.eventId: {out: [string], required: true}
  body.queues[].position.recipientId: {out: [string], required: true}
  body.queues[].oldest: {out: [object, "null"], required: true}
  body.queues[].oldest.taskId: {out: [integer, "null"], required: true}
  body.queues[].oldest.eventId: {out: [string], required: true}
  body.queues[].oldest.recipientId: {out: [string], required: true}
  body.queues[].oldest.state: {out: [], values: [queued, in_flight, retry_wait, uncertain, accepted, delivered, handed_off, unconfirmed, failed_terminal, skipped_preference, skipped_suppression, skipped_no_address, skipped_policy, shadowed, cancelled, unexpanded], required: true}
  body.queues[].oldest.reason: {out: ["null"], values: *same7, required: true}
  body.queues[].oldest.attempts: {out: [integer], required: true}
  body.queues[].oldestAgeMs: {out: [number], required: true}
  body.queues[].p95AgeMs: {out: [number], required: true}
  body.queues[].lagMs: {out: [number], required: true}
  body.queues[].lateShare: {out: [number], required: true}
  body.queues[].ratePerSecond: {out: [number], required: true}
  body.queues[].arrivalsPerSecond: {out: [number], required: true}
  body.queues[].drainMs: {out: [number, "null"], required: true}
  body.queues[].warnAfterMs: {out: [number], required: true}
  body.queues[].windowMs: {out: [number], required: true}
  body.queues[].behind: {out: [boolean], required: true}
  body.unexpanded: {out: [integer], required: true}
  body.counts: {out: [object], required: true}
  body.counts.*: {out: [object]}
  body.counts.*.*: {out: [integer]}
  body.workers: {out: [array], required: true}
  body.workers[]: {out: [object]}
  body.workers[].id: {out: [string], required: true}
  body.workers[].roles: {out: [array], required: true}
  body.workers[].roles[]: {out: [string]}
  body.workers[].status: {out: [], values: [alive, stopped, lost], required: true}
  body.workers[].startedAt: {out: [string], required: true}
  body.workers[].seenAt: {out: [string], required: true}
  body.workers[].leases: {out: [integer], required: true}
  body.leases: {out: [object], required: true}
  body.leases.held: {out: [integer], required: true}
  body.leases.unrenewed: {out: [integer], required: true}
  body.leases.expired: {out: [integer], required: true}
  body.providers: {out: [array], required: true}
  body.providers[]: {out: [object]}
  body.providers[].name: {out: [string], required: true}
  body.providers[].type: {out: [string], required: true}
  body.providers[].channels: {out: [array], required: true}
  body.providers[].channels[]: {out: [], values: [email, sms]}
  body.providers[].status: {out: [], values: [ok, breaker_open, account_paused], required: true}
  body.providers[].statusSince: {out: [string, "null"], required: true}
  body.providers[].paused: {out: [boolean], required: true}
  body.providers[].heldUntil: {out: [string, "null"], required: true}
  body.providers[].lastFault: {out: [object, "null"], required: true}
  body.providers[].lastFault.reason: {out: [string], required: true}
  body.providers[].lastFault.code: {out: [string, "null"], required: true}
  body.providers[].lastFault.at: {out: [string], required: true}
  body.providers[].ratePerSecond: {out: [number, "null"], required: true}
  body.providers[].concurrency: {out: [integer], required: true}
  body.providers[].overridden: {out: [boolean], required: true}
  body.providers[].expectsCallbacks: {out: [boolean], required: true}
  body.providers[].lastCallbackAt: {out: [string, "null"], required: true}
  body.providers[].poll: {out: [object], required: true}
  body.providers[].poll.unresolved: {out: [integer], required: true}
  body.providers[].poll.meanIntervalMs: {out: [number, "null"], required: true}
  body.providers[].poll.demandPerSecond: {out: [number], required: true}
  body.providers[].poll.budgetPerSecond: {out: [number], required: true}
  body.providers[].poll.lagMs: {out: [number], required: true}
  body.pauses: {out: [array], required: true}
  body.pauses[]: {out: [object]}
  body.pauses[].scope: {out: [], values: [dispatch, channel, provider, batch], required: true}
  body.pauses[].key: {out: [string, "null"], required: true}
  body.pauses[].at: {out: [string], required: true}
  body.pauses[].actor: {out: [string], required: true}
  body.pauses[].reason: {out: [string, "null"], required: true}
  body.objectives: {out: [array], required: true}
  body.objectives[]: {out: [object]}
  body.objectives[].channel: {out: [], values: [email, sms], required: true}
  body.objectives[].lane: {out: [], values: [transactional, bulk], required: true}
  body.objectives[].windowMs: {out: [number], required: true}
  body.objectives[].target: {out: [number], required: true}
  body.objectives[].periods: {out: [object], required: true}
  body.objectives[].periods.*: {out: [object]}
  body.objectives[].periods.*.eligible: {out: [integer], required: true}
  body.objectives[].periods.*.good: {out: [integer], required: true}
  body.objectives[].periods.*.handedOff: {out: [integer], required: true}
  body.objectives[].periods.*.ratio: {out: [number, "null"], required: true}
  body.objectives[].periods.*.burnRate: {out: [number], required: true}
  body.reputation: {out: [array], required: true}
  body.reputation[]: {out: [object]}
  body.reputation[].channel: {out: [], values: [email, sms], required: true}
  body.reputation[].sent: {out: [integer], required: true}
  body.reputation[].bounces: {out: [integer], required: true}
  body.reputation[].complaints: {out: [integer], required: true}
  body.reputation[].bounceRate: {out: [number], required: true}
  body.reputation[].complaintRate: {out: [number], required: true}
  body.reputation[].bounceLimit: {out: [number], required: true}
  body.reputation[].complaintLimit: {out: [number], required: true}
  body.sendingDomains: {out: [array], required: true}
  body.sendingDomains[]: {out: [string]}
GET /v1/pipeline default: *same2
GET /v1/pipeline/series:
  route: {needsKey: true, scopes: [read, support, admin]}
  query range: {in: [], values: [hour, day], default: hour}
  query channel: {in: [], values: [email, sms]}
  query lane: {in: [], values: [transactional, bulk]}
GET /v1/pipeline/series 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.from: {out: [string], required: true}
  body.to: {out: [string], required: true}
  body.stepMs: {out: [number], required: true}
  body.points: {out: [array], required: true}
  body.points[]: {out: [object]}
  body.points[].at: {out: [string], required: true}
  body.points[].expand: {out: [object], required: true}
  body.points[].expand.count: {out: [integer], required: true}
  body.points[].expand.oldestAgeMs: {out: [number], required: true}
  body.points[].expand.p95AgeMs: {out: [number], required: true}
  body.points[].expand.lagMs: {out: [number], required: true}
  body.points[].expand.ratePerSecond: {out: [number], required: true}
  body.points[].dispatch: {out: [object], required: true}
  body.points[].dispatch.count: {out: [integer], required: true}
  body.points[].dispatch.oldestAgeMs: {out: [number], required: true}
  body.points[].dispatch.p95AgeMs: {out: [number], required: true}
  body.points[].dispatch.lagMs: {out: [number], required: true}
  body.points[].dispatch.ratePerSecond: {out: [number], required: true}
  body.points[].confirm: {out: [object], required: true}
  body.points[].confirm.count: {out: [integer], required: true}
  body.points[].confirm.oldestAgeMs: {out: [number], required: true}
  body.points[].confirm.p95AgeMs: {out: [number], required: true}
  body.points[].confirm.lagMs: {out: [number], required: true}
  body.points[].confirm.ratePerSecond: {out: [number], required: true}
  body.points[].deliveredPerSecond: {out: [number], required: true}
  body.points[].failedPerSecond: {out: [number], required: true}
GET /v1/pipeline/series default: *same2
GET /v1/pipeline/capacity:
  route: {needsKey: true, scopes: [read, support, admin]}
  query response: {in: [string], default: 2m, pattern: "^(\\d{1,9}(?:\\.\\d+)?)(ms|s|m|h|d)$"}
  query window: {in: [string], pattern: "^(\\d{1,9}(?:\\.\\d+)?)(ms|s|m|h|d)$"}
  query burst: {in: [integer], minimum: 1, maximum: 1000000000}
GET /v1/pipeline/capacity 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.measuredFrom: {out: [string, "null"], required: true}
  body.measuredTo: {out: [string, "null"], required: true}
  body.windowMs: {out: [number], required: true}
  body.responseMs: {out: [number], required: true}
  body.thresholds: {out: [array], required: true}
  body.thresholds[]: {out: [object]}
  body.thresholds[].stage: {out: [], values: [expand, dispatch, confirm], required: true}
  body.thresholds[].verdict: {out: [], values: [proposed, impossible, unmeasured], required: true}
  body.thresholds[].currentMs: {out: [number], required: true}
  body.thresholds[].floorMs: {out: [number, "null"], required: true}
  body.thresholds[].ceilingMs: {out: [number, "null"], required: true}
  body.thresholds[].proposedMs: {out: [number, "null"], required: true}
  body.thresholds[].arithmetic: {out: [array], required: true}
  body.thresholds[].arithmetic[]: {out: [string]}
  body.pollBudgets: {out: [array], required: true}
  body.pollBudgets[]: {out: [object]}
  body.pollBudgets[].provider: {out: [string], required: true}
  body.pollBudgets[].channels: {out: [array], required: true}
  body.pollBudgets[].channels[]: {out: [], values: [email, sms]}
  body.pollBudgets[].currentPerSecond: {out: [number], required: true}
  body.pollBudgets[].proposedPerSecond: {out: [number], required: true}
  body.pollBudgets[].arithmetic: {out: [array], required: true}
  body.pollBudgets[].arithmetic[]: {out: [string]}
GET /v1/pipeline/capacity default: *same2
GET /v1/levers:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/levers 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.pauses: {out: [array], required: true}
  body.pauses[]: {out: [object]}
  body.pauses[].scope: {out: [], values: [dispatch, channel, provider, batch], required: true}
  body.pauses[].key: {out: [string, "null"], required: true}
  body.pauses[].at: {out: [string], required: true}
  body.pauses[].actor: {out: [string], required: true}
  body.pauses[].reason: {out: [string, "null"], required: true}
  body.providers: {out: [array], required: true}
  body.providers[]: {out: [object]}
  body.providers[].name: {out: [string], required: true}
  body.providers[].channels: {out: [array], required: true}
  body.providers[].channels[]: {out: [], values: [email, sms]}
  body.providers[].status: {out: [], values: [ok, breaker_open, account_paused], required: true}
  body.providers[].paused: {out: [boolean], required: true}
  body.providers[].ratePerSecond: {out: [object], required: true}
  body.providers[].ratePerSecond.value: {out: [number, "null"], required: true}
  body.providers[].ratePerSecond.configured: {out: [number, "null"], required: true}
  body.providers[].ratePerSecond.overridden: {out: [boolean], required: true}
  body.providers[].concurrency: {out: [object], required: true}
  body.providers[].concurrency.value: {out: [number, "null"], required: true}
  body.providers[].concurrency.configured: {out: [number, "null"], required: true}
  body.providers[].concurrency.overridden: {out: [boolean], required: true}
  body.providers[].pollsPerSecond: {out: [object], required: true}
  body.providers[].pollsPerSecond.value: {out: [number, "null"], required: true}
  body.providers[].pollsPerSecond.configured: {out: [number, "null"], required: true}
  body.providers[].pollsPerSecond.overridden: {out: [boolean], required: true}
GET /v1/levers default: *same2
POST /v1/levers/pause: &same9
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.scope: {in: [], values: [dispatch, channel, provider, batch], required: true}
  body.key: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
POST /v1/levers/pause 200: &same10
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.pauses: {out: [array], required: true}
  body.pauses[]: {out: [object]}
  body.pauses[].scope: {out: [], values: [dispatch, channel, provider, batch], required: true}
  body.pauses[].key: {out: [string, "null"], required: true}
  body.pauses[].at: {out: [string], required: true}
  body.pauses[].actor: {out: [string], required: true}
  body.pauses[].reason: {out: [string, "null"], required: true}
  body.providers: {out: [array], required: true}
  body.providers[]: {out: [object]}
  body.providers[].name: {out: [string], required: true}
  body.providers[].channels: {out: [array], required: true}
  body.providers[].channels[]: {out: [], values: [email, sms]}
  body.providers[].status: {out: [], values: [ok, breaker_open, account_paused], required: true}
  body.providers[].paused: {out: [boolean], required: true}
  body.providers[].ratePerSecond: {out: [object], required: true}
  body.providers[].ratePerSecond.value: {out: [number, "null"], required: true}
  body.providers[].ratePerSecond.configured: {out: [number, "null"], required: true}
  body.providers[].ratePerSecond.overridden: {out: [boolean], required: true}
  body.providers[].concurrency: {out: [object], required: true}
  body.providers[].concurrency.value: {out: [number, "null"], required: true}
  body.providers[].concurrency.configured: {out: [number, "null"], required: true}
  body.providers[].concurrency.overridden: {out: [boolean], required: true}
  body.providers[].pollsPerSecond: {out: [object], required: true}
  body.providers[].pollsPerSecond.value: {out: [number, "null"], required: true}
  body.providers[].pollsPerSecond.configured: {out: [number, "null"], required: true}
  body.providers[].pollsPerSecond.overridden: {out: [boolean], required: true}
  body.changed: {out: [boolean], required: true}
POST /v1/levers/pause default: *same2
POST /v1/levers/resume: *same9
POST /v1/levers/resume 200: *same10
POST /v1/levers/resume default: *same2
PATCH /v1/levers/limits/{provider}:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path provider: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.ratePerSecond: {in: [number, "null"], minimum: 0.001, maximum: 1000000}
  body.concurrency: {in: [integer, "null"], minimum: 1, maximum: 1000}
  body.pollsPerSecond: {in: [number, "null"], minimum: 0.001, maximum: 1000000}
PATCH /v1/levers/limits/{provider} 200: *same10
PATCH /v1/levers/limits/{provider} default: *same2
GET /v1/events/{id}/recipients/{rid}:
  route: {needsKey: true, scopes: [read, support, admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  path rid: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/events/{id}/recipients/{rid} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.eventId: {out: [string], required: true}
  body.recipientId: {out: [string], required: true}
  body.snapshotAt: {out: [string], required: true}
  body.summary: {out: [string], required: true}
  body.expanded: {out: [boolean], required: true}
  body.obstacles: {out: [array], required: true}
  body.obstacles[]: {out: [object]}
  body.obstacles[].code: {out: [], values: &same11 [no_worker, dispatch_paused, channel_paused, provider_paused, batch_paused, breaker_open, account_paused, provider_slowed, channel_not_configured], required: true}
  body.obstacles[].description: {out: [string], required: true}
  body.obstacles[].command: {out: [string, "null"], required: true}
  body.event: {out: [object], required: true}
  body.event.type: {out: [string], required: true}
  body.event.batch: {out: [string, "null"], required: true}
  body.event.priority: {out: [], values: [transactional, bulk], required: true}
  body.event.occurredAt: {out: [string], required: true}
  body.event.recordedAt: {out: [string], required: true}
  body.event.sendAt: {out: [string, "null"], required: true}
  body.event.expiresAt: {out: [string, "null"], required: true}
  body.event.cancelledAt: {out: [string, "null"], required: true}
  body.refusals: {out: [array], required: true}
  body.refusals[]: {out: [object]}
  body.refusals[].at: {out: [string], required: true}
  body.refusals[].status: {out: [], values: [invalid, conflict], required: true}
  body.refusals[].description: {out: [string], required: true}
  body.tasks: {out: [array], required: true}
  body.tasks[]: {out: [object]}
  body.tasks[].id: {out: [integer], required: true}
  body.tasks[].version: {out: [integer], required: true}
  body.tasks[].eventId: {out: [string], required: true}
  body.tasks[].recipientId: {out: [string], required: true}
  body.tasks[].channel: {out: [], values: [email, sms], required: true}
  body.tasks[].idempotencyKey: {out: [string], required: true}
  body.tasks[].batch: {out: [string, "null"], required: true}
  body.tasks[].priority: {out: [], values: [transactional, bulk], required: true}
  body.tasks[].category: {out: [string], required: true}
  body.tasks[].address: {out: [string, "null"], required: true}
  body.tasks[].state: {out: [], values: *same6, required: true}
  body.tasks[].reason: {out: [], values: *same7, required: true}
  body.tasks[].attempts: {out: [integer], required: true}
  body.tasks[].nextAt: {out: [string, "null"], required: true}
  body.tasks[].possibleDuplicate: {out: [boolean], required: true}
  body.tasks[].templateRevision: {out: [integer, "null"], required: true}
  body.tasks[].payloadHash: {out: [string, "null"], required: true}
  body.tasks[].queuedAt: {out: [string], required: true}
  body.tasks[].sentAt: {out: [string, "null"], required: true}
  body.tasks[].closedAt: {out: [string, "null"], required: true}
  body.tasks[].erasedAt: {out: [string, "null"], required: true}
  body.tasks[].lease: {out: [object, "null"], required: true}
  body.tasks[].lease.worker: {out: [string], required: true}
  body.tasks[].lease.expiresAt: {out: [string], required: true}
  body.tasks[].provider: {out: [string, "null"], required: true}
  body.tasks[].providerId: {out: [string, "null"], required: true}
  body.tasks[].lastReport: {out: [object, "null"], required: true}
  body.tasks[].lastReport.at: {out: [string], required: true}
  body.tasks[].lastReport.reason: {out: [string], required: true}
  body.tasks[].lastReport.code: {out: [string, "null"], required: true}
  body.tasks[].attemptLog: {out: [array], required: true}
  body.tasks[].attemptLog[]: {out: [object]}
  body.tasks[].attemptLog[].number: {out: [integer], required: true}
  body.tasks[].attemptLog[].id: {out: [string], required: true}
  body.tasks[].attemptLog[].provider: {out: [string], required: true}
  body.tasks[].attemptLog[].worker: {out: [string], required: true}
  body.tasks[].attemptLog[].from: {out: [string], required: true}
  body.tasks[].attemptLog[].startedAt: {out: [string], required: true}
  body.tasks[].attemptLog[].status: {out: [], values: [sending, uncertain, absent, refused, accepted, handed_off, failed, delivered], required: true}
  body.tasks[].attemptLog[].reason: {out: [], values: *same7, required: true}
  body.tasks[].attemptLog[].providerId: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].acceptedAt: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].lastReportAt: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].checks: {out: [integer], required: true}
  body.tasks[].history: {out: [array], required: true}
  body.tasks[].history[]: {out: [object]}
  body.tasks[].history[].version: {out: [integer], required: true}
  body.tasks[].history[].at: {out: [string], required: true}
  body.tasks[].history[].state: {out: [], values: *same6, required: true}
  body.tasks[].history[].reason: {out: [], values: *same7, required: true}
  body.tasks[].history[].description: {out: [string], required: true}
  body.tasks[].history[].worker: {out: [string], required: true}
  body.tasks[].history[].attempt: {out: [integer, "null"], required: true}
  body.tasks[].history[].providerId: {out: [string, "null"], required: true}
  body.tasks[].history[].source: {out: ["null"], values: [send, poll, look_up, callback], required: true}
  body.tasks[].history[].code: {out: [string, "null"], required: true}
  body.tasks[].history[].detail: {out: [string, "null"], required: true}
  body.tasks[].history[].actor: {out: [string, "null"], required: true}
  body.tasks[].message: {out: [object, "null"], required: true}
  body.tasks[].message.subject: {out: [string]}
  body.tasks[].message.text: {out: [string], required: true}
  body.tasks[].message.html: {out: [string]}
  body.tasks[].message.attachments: {out: [array]}
  body.tasks[].message.attachments[]: {out: [object]}
  body.tasks[].message.attachments[].filename: {out: [string], required: true}
  body.tasks[].message.attachments[].contentType: {out: [string], required: true}
  body.tasks[].message.attachments[].sha256: {out: [string], required: true}
  body.tasks[].message.attachments[].size: {out: [integer], required: true}
  body.tasks[].message.encoding: {out: [], values: [gsm7, ucs2]}
  body.tasks[].message.segments: {out: [integer]}
  body.tasks[].happened: {out: [string], required: true}
  body.tasks[].next: {out: [string], required: true}
  body.tasks[].obstacles: {out: [array], required: true}
  body.tasks[].obstacles[]: {out: [object]}
  body.tasks[].obstacles[].code: {out: [], values: *same11, required: true}
  body.tasks[].obstacles[].description: {out: [string], required: true}
  body.tasks[].obstacles[].command: {out: [string, "null"], required: true}
  body.tasks[].horizonAt: {out: [string, "null"], required: true}
  body.tasks[].mayHaveArrived: {out: [boolean], required: true}
  body.tasks[].actions: {out: [array], required: true}
  body.tasks[].actions[]: {out: [object]}
  body.tasks[].actions[].action: {out: [], values: [replay, resolve], required: true}
  body.tasks[].actions[].command: {out: [string], required: true}
  body.tasks[].superseded: {out: [array], required: true}
  body.tasks[].superseded[]: {out: [object]}
  body.tasks[].superseded[].version: {out: [integer], required: true}
  body.tasks[].superseded[].lastAttempt: {out: [integer], required: true}
  body.tasks[].superseded[].address: {out: [string, "null"], required: true}
  body.tasks[].superseded[].templateRevision: {out: [integer, "null"], required: true}
  body.tasks[].superseded[].payloadHash: {out: [string, "null"], required: true}
  body.tasks[].superseded[].message: {out: [object, "null"], required: true}
  body.tasks[].superseded[].message.subject: {out: [string]}
  body.tasks[].superseded[].message.text: {out: [string], required: true}
  body.tasks[].superseded[].message.html: {out: [string]}
  body.tasks[].superseded[].message.attachments: {out: [array]}
  body.tasks[].superseded[].message.attachments[]: {out: [object]}
  body.tasks[].superseded[].message.attachments[].filename: {out: [string], required: true}
  body.tasks[].superseded[].message.attachments[].contentType: {out: [string], required: true}
  body.tasks[].superseded[].message.attachments[].sha256: {out: [string], required: true}
  body.tasks[].superseded[].message.attachments[].size: {out: [integer], required: true}
  body.tasks[].superseded[].message.encoding: {out: [], values: [gsm7, ucs2]}
  body.tasks[].superseded[].message.segments: {out: [integer]}
GET /v1/events/{id}/recipients/{rid} default: *same2
GET /v1/search:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  query q: {in: [string], required: true, minLength: 1, maxLength: 500}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/search 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].matched: {out: [], values: [event, order, recipient, address, provider_id, attempt], required: true}
  body.items[].eventId: {out: [string], required: true}
  body.items[].recipientId: {out: [string], required: true}
  body.items[].type: {out: [string], required: true}
  body.items[].occurredAt: {out: [string], required: true}
  body.items[].tasks: {out: [array], required: true}
  body.items[].tasks[]: {out: [object]}
  body.items[].tasks[].id: {out: [integer], required: true}
  body.items[].tasks[].version: {out: [integer], required: true}
  body.items[].tasks[].eventId: {out: [string], required: true}
  body.items[].tasks[].recipientId: {out: [string], required: true}
  body.items[].tasks[].channel: {out: [], values: [email, sms], required: true}
  body.items[].tasks[].idempotencyKey: {out: [string], required: true}
  body.items[].tasks[].batch: {out: [string, "null"], required: true}
  body.items[].tasks[].priority: {out: [], values: [transactional, bulk], required: true}
  body.items[].tasks[].category: {out: [string], required: true}
  body.items[].tasks[].address: {out: [string, "null"], required: true}
  body.items[].tasks[].state: {out: [], values: *same6, required: true}
  body.items[].tasks[].reason: {out: [], values: *same7, required: true}
  body.items[].tasks[].attempts: {out: [integer], required: true}
  body.items[].tasks[].nextAt: {out: [string, "null"], required: true}
  body.items[].tasks[].possibleDuplicate: {out: [boolean], required: true}
  body.items[].tasks[].templateRevision: {out: [integer, "null"], required: true}
  body.items[].tasks[].payloadHash: {out: [string, "null"], required: true}
  body.items[].tasks[].queuedAt: {out: [string], required: true}
  body.items[].tasks[].sentAt: {out: [string, "null"], required: true}
  body.items[].tasks[].closedAt: {out: [string, "null"], required: true}
  body.items[].tasks[].erasedAt: {out: [string, "null"], required: true}
  body.items[].tasks[].lease: {out: [object, "null"], required: true}
  body.items[].tasks[].lease.worker: {out: [string], required: true}
  body.items[].tasks[].lease.expiresAt: {out: [string], required: true}
  body.items[].tasks[].provider: {out: [string, "null"], required: true}
  body.items[].tasks[].providerId: {out: [string, "null"], required: true}
  body.items[].tasks[].lastReport: {out: [object, "null"], required: true}
  body.items[].tasks[].lastReport.at: {out: [string], required: true}
  body.items[].tasks[].lastReport.reason: {out: [string], required: true}
  body.items[].tasks[].lastReport.code: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
  body.partial: {out: [boolean], required: true}
  body.event: {out: [string, "null"], required: true}
  body.batch: {out: [string, "null"], required: true}
  body.refusals: {out: [array], required: true}
  body.refusals[]: {out: [object]}
  body.refusals[].at: {out: [string], required: true}
  body.refusals[].status: {out: [], values: [invalid, conflict], required: true}
  body.refusals[].description: {out: [string], required: true}
GET /v1/search default: *same2
GET /v1/failures:
  route: {needsKey: true, scopes: [read, support, admin]}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query channel: {in: [], values: [email, sms]}
  query skipped: {in: [], values: ["true", "false"]}
GET /v1/failures 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.snapshotAt: {out: [string], required: true}
  body.total: {out: [integer], required: true}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].channel: {out: [], values: [email, sms], required: true}
  body.items[].state: {out: [], values: *same6, required: true}
  body.items[].reason: {out: [], values: *same7, required: true}
  body.items[].description: {out: [string], required: true}
  body.items[].open: {out: [boolean], required: true}
  body.items[].count: {out: [integer], required: true}
  body.items[].advice: {out: [string], required: true}
  body.items[].newest: {out: [object, "null"], required: true}
  body.items[].newest.taskId: {out: [integer], required: true}
  body.items[].newest.eventId: {out: [string], required: true}
  body.items[].newest.recipientId: {out: [string], required: true}
  body.items[].newest.at: {out: [string], required: true}
  body.items[].newest.code: {out: [string, "null"], required: true}
  body.items[].newest.detail: {out: [string, "null"], required: true}
  body.items[].tasksUrl: {out: [string], required: true}
GET /v1/failures default: *same2
POST /v1/events/{id}/recipients/{rid}/replay:
  route: {needsKey: true, scopes: [support, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  path rid: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.channel: {in: [], values: [email, sms], required: true}
  body.version: {in: [integer], required: true, minimum: 1}
  body.approvedBy: {in: [string], required: true, minLength: 1, maxLength: 500}
  body.reason: {in: [string], required: true, minLength: 1, maxLength: 500}
  body.allowDuplicate: {in: [boolean]}
  body.address: {in: [string], minLength: 1, maxLength: 500}
  body.rerender: {in: [boolean]}
  body.dryRun: {in: [boolean]}
  body.idempotencyKey: {in: [string], maxLength: 4000}
  body.templateRevision: {in: [integer], minimum: 1}
  body.payloadHash: {in: [string], pattern: "^[0-9a-fA-F]{64}$", format: sha256_hex}
POST /v1/events/{id}/recipients/{rid}/replay 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.dryRun: {out: [boolean], required: true}
  body.allowed: {out: [boolean], required: true}
  body.checks: {out: [array], required: true}
  body.checks[]: {out: [object]}
  body.checks[].name: {out: [], values: [not_repeated, closed, version, not_erased, idempotency_key, template_revision, payload_hash, channel, address, consent, suppression, message, sms_policy, duplicate], required: true}
  body.checks[].ok: {out: [boolean], required: true}
  body.checks[].refusal: {out: ["null"], values: [already_replayed, task_open, stale_version, erased, content_removed, key_mismatch, revision_mismatch, hash_mismatch, channel_not_configured, no_address, invalid_address, opted_out, suppressed, render_failed, sms_policy, may_have_arrived], required: true}
  body.checks[].detail: {out: [string], required: true}
  body.notes: {out: [array], required: true}
  body.notes[]: {out: [string]}
  body.changes: {out: [object], required: true}
  body.changes.address: {out: [object]}
  body.changes.address.from: {out: [string, "null"], required: true}
  body.changes.address.to: {out: [string], required: true}
  body.changes.templateRevision: {out: [object]}
  body.changes.templateRevision.from: {out: [integer, "null"], required: true}
  body.changes.templateRevision.to: {out: [integer], required: true}
  body.changes.payloadHash: {out: [object]}
  body.changes.payloadHash.from: {out: [string, "null"], required: true}
  body.changes.payloadHash.to: {out: [string], required: true}
  body.possibleDuplicate: {out: [boolean], required: true}
  body.message: {out: [object, "null"], required: true}
  body.message.subject: {out: [string]}
  body.message.text: {out: [string], required: true}
  body.message.html: {out: [string]}
  body.message.attachments: {out: [array]}
  body.message.attachments[]: {out: [object]}
  body.message.attachments[].filename: {out: [string], required: true}
  body.message.attachments[].contentType: {out: [string], required: true}
  body.message.attachments[].sha256: {out: [string], required: true}
  body.message.attachments[].size: {out: [integer], required: true}
  body.message.encoding: {out: [], values: [gsm7, ucs2]}
  body.message.segments: {out: [integer]}
  body.task: {out: [object], required: true}
  body.task.id: {out: [integer], required: true}
  body.task.version: {out: [integer], required: true}
  body.task.eventId: {out: [string], required: true}
  body.task.recipientId: {out: [string], required: true}
  body.task.channel: {out: [], values: [email, sms], required: true}
  body.task.idempotencyKey: {out: [string], required: true}
  body.task.batch: {out: [string, "null"], required: true}
  body.task.priority: {out: [], values: [transactional, bulk], required: true}
  body.task.category: {out: [string], required: true}
  body.task.address: {out: [string, "null"], required: true}
  body.task.state: {out: [], values: *same6, required: true}
  body.task.reason: {out: [], values: *same7, required: true}
  body.task.attempts: {out: [integer], required: true}
  body.task.nextAt: {out: [string, "null"], required: true}
  body.task.possibleDuplicate: {out: [boolean], required: true}
  body.task.templateRevision: {out: [integer, "null"], required: true}
  body.task.payloadHash: {out: [string, "null"], required: true}
  body.task.queuedAt: {out: [string], required: true}
  body.task.sentAt: {out: [string, "null"], required: true}
  body.task.closedAt: {out: [string, "null"], required: true}
  body.task.erasedAt: {out: [string, "null"], required: true}
  body.task.lease: {out: [object, "null"], required: true}
  body.task.lease.worker: {out: [string], required: true}
  body.task.lease.expiresAt: {out: [string], required: true}
  body.task.provider: {out: [string, "null"], required: true}
  body.task.providerId: {out: [string, "null"], required: true}
  body.task.lastReport: {out: [object, "null"], required: true}
  body.task.lastReport.at: {out: [string], required: true}
  body.task.lastReport.reason: {out: [string], required: true}
  body.task.lastReport.code: {out: [string, "null"], required: true}
POST /v1/events/{id}/recipients/{rid}/replay default: *same2
POST /v1/tasks/{id}/resolve:
  route: {needsKey: true, scopes: [support, admin], mediaTypes: [application/json]}
  path id: {in: [integer], required: true, minimum: 1}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.as: {in: [], values: [sent, resend], required: true}
  body.attempt: {in: [integer], minimum: 1}
POST /v1/tasks/{id}/resolve 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [integer], required: true}
  body.version: {out: [integer], required: true}
  body.eventId: {out: [string], required: true}
  body.recipientId: {out: [string], required: true}
  body.channel: {out: [], values: [email, sms], required: true}
  body.idempotencyKey: {out: [string], required: true}
  body.batch: {out: [string, "null"], required: true}
  body.priority: {out: [], values: [transactional, bulk], required: true}
  body.category: {out: [string], required: true}
  body.address: {out: [string, "null"], required: true}
  body.state: {out: [], values: *same6, required: true}
  body.reason: {out: [], values: *same7, required: true}
  body.attempts: {out: [integer], required: true}
  body.nextAt: {out: [string, "null"], required: true}
  body.possibleDuplicate: {out: [boolean], required: true}
  body.templateRevision: {out: [integer, "null"], required: true}
  body.payloadHash: {out: [string, "null"], required: true}
  body.queuedAt: {out: [string], required: true}
  body.sentAt: {out: [string, "null"], required: true}
  body.closedAt: {out: [string, "null"], required: true}
  body.erasedAt: {out: [string, "null"], required: true}
  body.lease: {out: [object, "null"], required: true}
  body.lease.worker: {out: [string], required: true}
  body.lease.expiresAt: {out: [string], required: true}
  body.provider: {out: [string, "null"], required: true}
  body.providerId: {out: [string, "null"], required: true}
  body.lastReport: {out: [object, "null"], required: true}
  body.lastReport.at: {out: [string], required: true}
  body.lastReport.reason: {out: [string], required: true}
  body.lastReport.code: {out: [string, "null"], required: true}
POST /v1/tasks/{id}/resolve default: *same2
POST /v1/redecide/preview:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.channel: {in: [], values: [email, sms]}
  body.taskReason: {in: [], values: *same7}
  body.cursor: {in: [string], pattern: "^\\d{1,15}$"}
POST /v1/redecide/preview 200: &same12
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.applied: {out: [boolean], required: true}
  body.token: {out: [string], required: true}
  body.matched: {out: [integer], required: true}
  body.toSend: {out: [integer], required: true}
  body.unchanged: {out: [integer], required: true}
  body.groups: {out: [array], required: true}
  body.groups[]: {out: [object]}
  body.groups[].channel: {out: [], values: [email, sms], required: true}
  body.groups[].from: {out: [], values: *same7, required: true}
  body.groups[].state: {out: [], values: *same6, required: true}
  body.groups[].to: {out: [], values: *same7, required: true}
  body.groups[].templateRevision: {out: [integer, "null"], required: true}
  body.groups[].count: {out: [integer], required: true}
  body.groups[].sample: {out: [object], required: true}
  body.groups[].sample.taskId: {out: [integer], required: true}
  body.groups[].sample.eventId: {out: [string], required: true}
  body.groups[].sample.recipientId: {out: [string], required: true}
  body.groups[].sample.detail: {out: [string, "null"], required: true}
  body.groups[].sample.message: {out: [object, "null"], required: true}
  body.groups[].sample.message.subject: {out: [string]}
  body.groups[].sample.message.text: {out: [string], required: true}
  body.groups[].sample.message.html: {out: [string]}
  body.groups[].sample.message.attachments: {out: [array]}
  body.groups[].sample.message.attachments[]: {out: [object]}
  body.groups[].sample.message.attachments[].filename: {out: [string], required: true}
  body.groups[].sample.message.attachments[].contentType: {out: [string], required: true}
  body.groups[].sample.message.attachments[].sha256: {out: [string], required: true}
  body.groups[].sample.message.attachments[].size: {out: [integer], required: true}
  body.groups[].sample.message.encoding: {out: [], values: [gsm7, ucs2]}
  body.groups[].sample.message.segments: {out: [integer]}
  body.nextCursor: {out: [string, "null"], required: true}
POST /v1/redecide/preview default: *same2
POST /v1/redecide:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.channel: {in: [], values: [email, sms]}
  body.taskReason: {in: [], values: *same7}
  body.cursor: {in: [string], pattern: "^\\d{1,15}$"}
  body.token: {in: [string], required: true, pattern: "^\\d{1,15}\\.\\d{1,15}\\.[\\da-f]{16}$"}
  body.approvedBy: {in: [string], required: true, minLength: 1, maxLength: 500}
  body.reason: {in: [string], required: true, minLength: 1, maxLength: 500}
POST /v1/redecide 200: *same12
POST /v1/redecide default: *same2
GET /v1/tasks:
  route: {needsKey: true, scopes: [read, support, admin]}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query recipient: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query address: {in: [string], minLength: 1, maxLength: 500}
  query providerId: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query channel: {in: [], values: [email, sms]}
  query state: {in: [], values: *same6}
  query reason: {in: [], values: *same7}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
GET /v1/tasks 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [integer], required: true}
  body.items[].version: {out: [integer], required: true}
  body.items[].eventId: {out: [string], required: true}
  body.items[].recipientId: {out: [string], required: true}
  body.items[].channel: {out: [], values: [email, sms], required: true}
  body.items[].idempotencyKey: {out: [string], required: true}
  body.items[].batch: {out: [string, "null"], required: true}
  body.items[].priority: {out: [], values: [transactional, bulk], required: true}
  body.items[].category: {out: [string], required: true}
  body.items[].address: {out: [string, "null"], required: true}
  body.items[].state: {out: [], values: *same6, required: true}
  body.items[].reason: {out: [], values: *same7, required: true}
  body.items[].attempts: {out: [integer], required: true}
  body.items[].nextAt: {out: [string, "null"], required: true}
  body.items[].possibleDuplicate: {out: [boolean], required: true}
  body.items[].templateRevision: {out: [integer, "null"], required: true}
  body.items[].payloadHash: {out: [string, "null"], required: true}
  body.items[].queuedAt: {out: [string], required: true}
  body.items[].sentAt: {out: [string, "null"], required: true}
  body.items[].closedAt: {out: [string, "null"], required: true}
  body.items[].erasedAt: {out: [string, "null"], required: true}
  body.items[].lease: {out: [object, "null"], required: true}
  body.items[].lease.worker: {out: [string], required: true}
  body.items[].lease.expiresAt: {out: [string], required: true}
  body.items[].provider: {out: [string, "null"], required: true}
  body.items[].providerId: {out: [string, "null"], required: true}
  body.items[].lastReport: {out: [object, "null"], required: true}
  body.items[].lastReport.at: {out: [string], required: true}
  body.items[].lastReport.reason: {out: [string], required: true}
  body.items[].lastReport.code: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/tasks default: *same2
GET /v1/tasks/{id}:
  route: {needsKey: true, scopes: [read, support, admin]}
  path id: {in: [integer], required: true, minimum: 1}
GET /v1/tasks/{id} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [integer], required: true}
  body.version: {out: [integer], required: true}
  body.eventId: {out: [string], required: true}
  body.recipientId: {out: [string], required: true}
  body.channel: {out: [], values: [email, sms], required: true}
  body.idempotencyKey: {out: [string], required: true}
  body.batch: {out: [string, "null"], required: true}
  body.priority: {out: [], values: [transactional, bulk], required: true}
  body.category: {out: [string], required: true}
  body.address: {out: [string, "null"], required: true}
  body.state: {out: [], values: *same6, required: true}
  body.reason: {out: [], values: *same7, required: true}
  body.attempts: {out: [integer], required: true}
  body.nextAt: {out: [string, "null"], required: true}
  body.possibleDuplicate: {out: [boolean], required: true}
  body.templateRevision: {out: [integer, "null"], required: true}
  body.payloadHash: {out: [string, "null"], required: true}
  body.queuedAt: {out: [string], required: true}
  body.sentAt: {out: [string, "null"], required: true}
  body.closedAt: {out: [string, "null"], required: true}
  body.erasedAt: {out: [string, "null"], required: true}
  body.lease: {out: [object, "null"], required: true}
  body.lease.worker: {out: [string], required: true}
  body.lease.expiresAt: {out: [string], required: true}
  body.provider: {out: [string, "null"], required: true}
  body.providerId: {out: [string, "null"], required: true}
  body.lastReport: {out: [object, "null"], required: true}
  body.lastReport.at: {out: [string], required: true}
  body.lastReport.reason: {out: [string], required: true}
  body.lastReport.code: {out: [string, "null"], required: true}
  body.attemptLog: {out: [array], required: true}
  body.attemptLog[]: {out: [object]}
  body.attemptLog[].number: {out: [integer], required: true}
  body.attemptLog[].id: {out: [string], required: true}
  body.attemptLog[].provider: {out: [string], required: true}
  body.attemptLog[].worker: {out: [string], required: true}
  body.attemptLog[].from: {out: [string], required: true}
  body.attemptLog[].startedAt: {out: [string], required: true}
  body.attemptLog[].status: {out: [], values: [sending, uncertain, absent, refused, accepted, handed_off, failed, delivered], required: true}
  body.attemptLog[].reason: {out: [], values: *same7, required: true}
  body.attemptLog[].providerId: {out: [string, "null"], required: true}
  body.attemptLog[].acceptedAt: {out: [string, "null"], required: true}
  body.attemptLog[].lastReportAt: {out: [string, "null"], required: true}
  body.attemptLog[].checks: {out: [integer], required: true}
  body.history: {out: [array], required: true}
  body.history[]: {out: [object]}
  body.history[].version: {out: [integer], required: true}
  body.history[].at: {out: [string], required: true}
  body.history[].state: {out: [], values: *same6, required: true}
  body.history[].reason: {out: [], values: *same7, required: true}
  body.history[].description: {out: [string], required: true}
  body.history[].worker: {out: [string], required: true}
  body.history[].attempt: {out: [integer, "null"], required: true}
  body.history[].providerId: {out: [string, "null"], required: true}
  body.history[].source: {out: ["null"], values: [send, poll, look_up, callback], required: true}
  body.history[].code: {out: [string, "null"], required: true}
  body.history[].detail: {out: [string, "null"], required: true}
  body.history[].actor: {out: [string, "null"], required: true}
  body.message: {out: [object, "null"], required: true}
  body.message.subject: {out: [string]}
  body.message.text: {out: [string], required: true}
  body.message.html: {out: [string]}
  body.message.attachments: {out: [array]}
  body.message.attachments[]: {out: [object]}
  body.message.attachments[].filename: {out: [string], required: true}
  body.message.attachments[].contentType: {out: [string], required: true}
  body.message.attachments[].sha256: {out: [string], required: true}
  body.message.attachments[].size: {out: [integer], required: true}
  body.message.encoding: {out: [], values: [gsm7, ucs2]}
  body.message.segments: {out: [integer]}
GET /v1/tasks/{id} default: *same2
GET /v1/tasks/counts:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/tasks/counts 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.snapshotAt: {out: [string], required: true}
  body.unexpanded: {out: [integer], required: true}
  body.counts: {out: [object], required: true}
  body.counts.*: {out: [object]}
  body.counts.*.*: {out: [integer]}
  body.reasons: {out: [array], required: true}
  body.reasons[]: {out: [object]}
  body.reasons[].channel: {out: [], values: [email, sms], required: true}
  body.reasons[].state: {out: [], values: *same6, required: true}
  body.reasons[].reason: {out: [], values: *same7, required: true}
  body.reasons[].count: {out: [integer], required: true}
GET /v1/tasks/counts default: *same2
GET /v1/tasks/export:
  route: {needsKey: true, scopes: [read, support, admin]}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query recipient: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query address: {in: [string], minLength: 1, maxLength: 500}
  query providerId: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query channel: {in: [], values: [email, sms]}
  query state: {in: [], values: *same6}
  query reason: {in: [], values: *same7}
GET /v1/tasks/export default: *same2
GET /v1/defaults:
  route: {needsKey: true, scopes: [ingest, read, support, admin]}
GET /v1/defaults 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.region: {out: [string, "null"], required: true}
GET /v1/defaults default: *same2
PUT /v1/recipients/{id}:
  route: {needsKey: true, scopes: [ingest, support, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.id: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.name: {in: [string, "null"], maxLength: 500}
  body.email: {in: [string, "null"], maxLength: 500}
  body.phone: {in: [string, "null"], maxLength: 500}
  body.locale: {in: [string, "null"], maxLength: 500}
  body.timeZone: {in: [string, "null"], maxLength: 500}
  body.optIn: {in: [array, "null"], maxItems: 2}
  body.optIn[]: {in: [], values: [email, sms]}
  body.data: {in: [object, "null"]}
PUT /v1/recipients/{id} 200: &same13
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.name: {out: [string, "null"]}
  body.email: {out: [string, "null"]}
  body.phone: {out: [string, "null"]}
  body.locale: {out: [string, "null"]}
  body.timeZone: {out: [string, "null"]}
  body.optIn: {out: [array, "null"]}
  body.optIn[]: {out: [], values: [email, sms]}
  body.data: {out: [object, "null"]}
  body.preferences: {out: [object], required: true}
  body.preferences.email: {out: [boolean]}
  body.preferences.sms: {out: [boolean]}
  body.preferences.categories: {out: [object]}
  body.preferences.categories.*: {out: [boolean]}
PUT /v1/recipients/{id} default: *same2
GET /v1/recipients/{id}:
  route: {needsKey: true, scopes: [read, support, admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/recipients/{id} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.name: {out: [string, "null"]}
  body.email: {out: [string, "null"]}
  body.phone: {out: [string, "null"]}
  body.locale: {out: [string, "null"]}
  body.timeZone: {out: [string, "null"]}
  body.optIn: {out: [array, "null"]}
  body.optIn[]: {out: [], values: [email, sms]}
  body.data: {out: [object, "null"]}
  body.preferences: {out: [object], required: true}
  body.preferences.email: {out: [boolean]}
  body.preferences.sms: {out: [boolean]}
  body.preferences.categories: {out: [object]}
  body.preferences.categories.*: {out: [boolean]}
  body.updatedAt: {out: [string], required: true}
  body.erasedAt: {out: [string, "null"], required: true}
  body.consentChanges: {out: [array], required: true}
  body.consentChanges[]: {out: [object]}
  body.consentChanges[].at: {out: [string], required: true}
  body.consentChanges[].source: {out: [string], required: true}
  body.consentChanges[].change: {out: [object], required: true}
  body.consentChanges[].change.email: {out: [boolean]}
  body.consentChanges[].change.sms: {out: [boolean]}
  body.consentChanges[].change.categories: {out: [object]}
  body.consentChanges[].change.categories.*: {out: [boolean]}
  body.consentChanges[].change.optIn: {out: [array]}
  body.consentChanges[].change.optIn[]: {out: [], values: [email, sms]}
GET /v1/recipients/{id} default: *same2
PATCH /v1/recipients/{id}/preferences:
  route: {needsKey: true, scopes: [ingest, support, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.email: {in: [boolean]}
  body.sms: {in: [boolean]}
  body.categories: {in: [object]}
  body.categories.*: {in: [boolean]}
PATCH /v1/recipients/{id}/preferences 200: *same13
PATCH /v1/recipients/{id}/preferences default: *same2
POST /v1/recipients/bulk:
  route: {needsKey: true, scopes: [ingest, admin], mediaTypes: [application/json]}
  body: {in: [object], required: true}
  body.recipients: {in: [array], required: true, maxItems: 1000}
  body.recipients[]: {in: [object], closed: true}
  body.recipients[].id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.recipients[].name: {in: [string, "null"], maxLength: 500}
  body.recipients[].email: {in: [string, "null"], maxLength: 500}
  body.recipients[].phone: {in: [string, "null"], maxLength: 500}
  body.recipients[].locale: {in: [string, "null"], maxLength: 500}
  body.recipients[].timeZone: {in: [string, "null"], maxLength: 500}
  body.recipients[].optIn: {in: [array, "null"], maxItems: 2}
  body.recipients[].optIn[]: {in: [], values: [email, sms]}
  body.recipients[].data: {in: [object, "null"]}
  body.recipients[].optOut: {in: [array], maxItems: 2}
  body.recipients[].optOut[]: {in: [], values: [email, sms]}
POST /v1/recipients/bulk 200: &same15
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].status: {out: [], values: [created, updated, unchanged, invalid], required: true}
  body.items[].field: {out: [string]}
  body.items[].problem: {out: [string]}
POST /v1/recipients/bulk default: *same2
GET /v1/recipients/{id}/export:
  route: {needsKey: true, scopes: [support, admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/recipients/{id}/export 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.recipientId: {out: [string], required: true}
  body.exportedAt: {out: [string], required: true}
  body.stored: {out: [object, "null"], required: true}
  body.stored.id: {out: [string], required: true}
  body.stored.name: {out: [string, "null"]}
  body.stored.email: {out: [string, "null"]}
  body.stored.phone: {out: [string, "null"]}
  body.stored.locale: {out: [string, "null"]}
  body.stored.timeZone: {out: [string, "null"]}
  body.stored.optIn: {out: [array, "null"]}
  body.stored.optIn[]: {out: [], values: [email, sms]}
  body.stored.data: {out: [object, "null"]}
  body.stored.preferences: {out: [object], required: true}
  body.stored.preferences.email: {out: [boolean]}
  body.stored.preferences.sms: {out: [boolean]}
  body.stored.preferences.categories: {out: [object]}
  body.stored.preferences.categories.*: {out: [boolean]}
  body.consentChanges: {out: [array], required: true}
  body.consentChanges[]: {out: [object]}
  body.consentChanges[].at: {out: [string], required: true}
  body.consentChanges[].source: {out: [string], required: true}
  body.consentChanges[].change: {out: [object], required: true}
  body.consentChanges[].change.email: {out: [boolean]}
  body.consentChanges[].change.sms: {out: [boolean]}
  body.consentChanges[].change.categories: {out: [object]}
  body.consentChanges[].change.categories.*: {out: [boolean]}
  body.consentChanges[].change.optIn: {out: [array]}
  body.consentChanges[].change.optIn[]: {out: [], values: [email, sms]}
  body.events: {out: [array], required: true}
  body.events[]: {out: [object]}
  body.events[].id: {out: [string], required: true}
  body.events[].type: {out: [string], required: true}
  body.events[].occurredAt: {out: [string], required: true}
  body.events[].recordedAt: {out: [string], required: true}
  body.events[].shared: {out: [boolean], required: true}
  body.events[].recipient: {out: [object, "null"], required: true}
  body.events[].recipient.name: {out: [string, "null"]}
  body.events[].recipient.email: {out: [string, "null"]}
  body.events[].recipient.phone: {out: [string, "null"]}
  body.events[].recipient.locale: {out: [string, "null"]}
  body.events[].recipient.timeZone: {out: [string, "null"]}
  body.events[].recipient.optIn: {out: [array, "null"]}
  body.events[].recipient.optIn[]: {out: [], values: [email, sms]}
  body.events[].recipient.data: {out: [object, "null"]}
  body.events[].data: {out: [object, "null"], required: true}
  body.events[].attachments: {out: [array], required: true}
  body.events[].attachments[]: {out: [object]}
  body.events[].attachments[].filename: {out: [string], required: true}
  body.events[].attachments[].contentType: {out: [string], required: true}
  body.events[].attachments[].content: {out: [string], required: true}
  body.tasks: {out: [array], required: true}
  body.tasks[]: {out: [object]}
  body.tasks[].id: {out: [integer], required: true}
  body.tasks[].version: {out: [integer], required: true}
  body.tasks[].eventId: {out: [string], required: true}
  body.tasks[].recipientId: {out: [string], required: true}
  body.tasks[].channel: {out: [], values: [email, sms], required: true}
  body.tasks[].idempotencyKey: {out: [string], required: true}
  body.tasks[].batch: {out: [string, "null"], required: true}
  body.tasks[].priority: {out: [], values: [transactional, bulk], required: true}
  body.tasks[].category: {out: [string], required: true}
  body.tasks[].address: {out: [string, "null"], required: true}
  body.tasks[].state: {out: [], values: *same6, required: true}
  body.tasks[].reason: {out: [], values: *same7, required: true}
  body.tasks[].attempts: {out: [integer], required: true}
  body.tasks[].nextAt: {out: [string, "null"], required: true}
  body.tasks[].possibleDuplicate: {out: [boolean], required: true}
  body.tasks[].templateRevision: {out: [integer, "null"], required: true}
  body.tasks[].payloadHash: {out: [string, "null"], required: true}
  body.tasks[].queuedAt: {out: [string], required: true}
  body.tasks[].sentAt: {out: [string, "null"], required: true}
  body.tasks[].closedAt: {out: [string, "null"], required: true}
  body.tasks[].erasedAt: {out: [string, "null"], required: true}
  body.tasks[].lease: {out: [object, "null"], required: true}
  body.tasks[].lease.worker: {out: [string], required: true}
  body.tasks[].lease.expiresAt: {out: [string], required: true}
  body.tasks[].provider: {out: [string, "null"], required: true}
  body.tasks[].providerId: {out: [string, "null"], required: true}
  body.tasks[].lastReport: {out: [object, "null"], required: true}
  body.tasks[].lastReport.at: {out: [string], required: true}
  body.tasks[].lastReport.reason: {out: [string], required: true}
  body.tasks[].lastReport.code: {out: [string, "null"], required: true}
  body.tasks[].attemptLog: {out: [array], required: true}
  body.tasks[].attemptLog[]: {out: [object]}
  body.tasks[].attemptLog[].number: {out: [integer], required: true}
  body.tasks[].attemptLog[].id: {out: [string], required: true}
  body.tasks[].attemptLog[].provider: {out: [string], required: true}
  body.tasks[].attemptLog[].worker: {out: [string], required: true}
  body.tasks[].attemptLog[].from: {out: [string], required: true}
  body.tasks[].attemptLog[].startedAt: {out: [string], required: true}
  body.tasks[].attemptLog[].status: {out: [], values: [sending, uncertain, absent, refused, accepted, handed_off, failed, delivered], required: true}
  body.tasks[].attemptLog[].reason: {out: [], values: *same7, required: true}
  body.tasks[].attemptLog[].providerId: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].acceptedAt: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].lastReportAt: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].checks: {out: [integer], required: true}
  body.tasks[].history: {out: [array], required: true}
  body.tasks[].history[]: {out: [object]}
  body.tasks[].history[].version: {out: [integer], required: true}
  body.tasks[].history[].at: {out: [string], required: true}
  body.tasks[].history[].state: {out: [], values: *same6, required: true}
  body.tasks[].history[].reason: {out: [], values: *same7, required: true}
  body.tasks[].history[].description: {out: [string], required: true}
  body.tasks[].history[].worker: {out: [string], required: true}
  body.tasks[].history[].attempt: {out: [integer, "null"], required: true}
  body.tasks[].history[].providerId: {out: [string, "null"], required: true}
  body.tasks[].history[].source: {out: ["null"], values: [send, poll, look_up, callback], required: true}
  body.tasks[].history[].code: {out: [string, "null"], required: true}
  body.tasks[].history[].detail: {out: [string, "null"], required: true}
  body.tasks[].history[].actor: {out: [string, "null"], required: true}
  body.tasks[].message: {out: [object, "null"], required: true}
  body.tasks[].message.subject: {out: [string]}
  body.tasks[].message.text: {out: [string], required: true}
  body.tasks[].message.html: {out: [string]}
  body.tasks[].message.attachments: {out: [array]}
  body.tasks[].message.attachments[]: {out: [object]}
  body.tasks[].message.attachments[].filename: {out: [string], required: true}
  body.tasks[].message.attachments[].contentType: {out: [string], required: true}
  body.tasks[].message.attachments[].sha256: {out: [string], required: true}
  body.tasks[].message.attachments[].size: {out: [integer], required: true}
  body.tasks[].message.encoding: {out: [], values: [gsm7, ucs2]}
  body.tasks[].message.segments: {out: [integer]}
  body.replacedMessages: {out: [array], required: true}
  body.replacedMessages[]: {out: [object]}
  body.replacedMessages[].taskId: {out: [integer], required: true}
  body.replacedMessages[].address: {out: [string, "null"], required: true}
  body.replacedMessages[].message: {out: [object, "null"], required: true}
  body.replacedMessages[].message.subject: {out: [string]}
  body.replacedMessages[].message.text: {out: [string], required: true}
  body.replacedMessages[].message.html: {out: [string]}
  body.replacedMessages[].message.attachments: {out: [array]}
  body.replacedMessages[].message.attachments[]: {out: [object]}
  body.replacedMessages[].message.attachments[].filename: {out: [string], required: true}
  body.replacedMessages[].message.attachments[].contentType: {out: [string], required: true}
  body.replacedMessages[].message.attachments[].sha256: {out: [string], required: true}
  body.replacedMessages[].message.attachments[].size: {out: [integer], required: true}
  body.replacedMessages[].message.encoding: {out: [], values: [gsm7, ucs2]}
  body.replacedMessages[].message.segments: {out: [integer]}
  body.suppressions: {out: [array], required: true}
  body.suppressions[]: {out: [object]}
  body.suppressions[].id: {out: [integer], required: true}
  body.suppressions[].channel: {out: [], values: [email, sms], required: true}
  body.suppressions[].address: {out: [string, "null"], required: true}
  body.suppressions[].reason: {out: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce], required: true}
  body.suppressions[].stream: {out: [string, "null"], required: true}
  body.suppressions[].note: {out: [string, "null"], required: true}
  body.suppressions[].source: {out: [string], required: true}
  body.suppressions[].createdAt: {out: [string], required: true}
  body.suppressions[].expiresAt: {out: [string, "null"], required: true}
  body.audit: {out: [array], required: true}
  body.audit[]: {out: [object]}
  body.audit[].id: {out: [integer], required: true}
  body.audit[].at: {out: [string], required: true}
  body.audit[].action: {out: [string], required: true}
  body.audit[].keyName: {out: [string], required: true}
  body.audit[].approvedBy: {out: [string, "null"], required: true}
  body.audit[].reason: {out: [string, "null"], required: true}
  body.audit[].eventId: {out: [string, "null"], required: true}
  body.audit[].recipientId: {out: [string, "null"], required: true}
  body.audit[].details: {out: [object], required: true}
  body.sharesAddressWith: {out: [array], required: true}
  body.sharesAddressWith[]: {out: [string]}
GET /v1/recipients/{id}/export default: *same2
POST /v1/recipients/{id}/erase:
  route: {needsKey: true, scopes: [support, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.dryRun: {in: [boolean]}
POST /v1/recipients/{id}/erase 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.recipientId: {out: [string], required: true}
  body.dryRun: {out: [boolean], required: true}
  body.erasedAt: {out: [string, "null"], required: true}
  body.events: {out: [integer], required: true}
  body.tasks: {out: [integer], required: true}
  body.cancelled: {out: [integer], required: true}
  body.unexpanded: {out: [integer], required: true}
  body.alreadyLeft: {out: [integer], required: true}
  body.suppressions: {out: [integer], required: true}
  body.sharedEvents: {out: [array], required: true}
  body.sharedEvents[]: {out: [string]}
  body.waitingEvents: {out: [array], required: true}
  body.waitingEvents[]: {out: [string]}
  body.sharesAddressWith: {out: [array], required: true}
  body.sharesAddressWith[]: {out: [string]}
POST /v1/recipients/{id}/erase default: *same2
GET /preferences/{token}:
  route: {}
  path token: {in: [string], required: true}
GET /preferences/{token} default: *same2
POST /preferences/{token}:
  route: {}
  path token: {in: [string], required: true}
POST /preferences/{token} default: *same2
GET /unsubscribe/{token}:
  route: {}
  path token: {in: [string], required: true}
GET /unsubscribe/{token} default: *same2
POST /unsubscribe/{token}:
  route: {}
  path token: {in: [string], required: true}
POST /unsubscribe/{token} default: *same2
GET /v1/suppressions:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  query channel: {in: [], values: [email, sms]}
  query address: {in: [string], minLength: 1, maxLength: 500}
  query reason: {in: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce]}
GET /v1/suppressions 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [integer], required: true}
  body.items[].channel: {out: [], values: [email, sms], required: true}
  body.items[].address: {out: [string, "null"], required: true}
  body.items[].reason: {out: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce], required: true}
  body.items[].stream: {out: [string, "null"], required: true}
  body.items[].note: {out: [string, "null"], required: true}
  body.items[].source: {out: [string], required: true}
  body.items[].createdAt: {out: [string], required: true}
  body.items[].expiresAt: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/suppressions default: *same2
POST /v1/suppressions:
  route: {needsKey: true, scopes: [support, admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.channel: {in: [], values: [email, sms], required: true}
  body.address: {in: [string], required: true, minLength: 1, maxLength: 500}
  body.reason: {in: [string], default: manual, minLength: 1, maxLength: 500}
  body.note: {in: [string], minLength: 1, maxLength: 500}
  body.expiresAt: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
POST /v1/suppressions 200: &same14
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [integer], required: true}
  body.channel: {out: [], values: [email, sms], required: true}
  body.address: {out: [string, "null"], required: true}
  body.reason: {out: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce], required: true}
  body.stream: {out: [string, "null"], required: true}
  body.note: {out: [string, "null"], required: true}
  body.source: {out: [string], required: true}
  body.createdAt: {out: [string], required: true}
  body.expiresAt: {out: [string, "null"], required: true}
POST /v1/suppressions 201: *same14
POST /v1/suppressions default: *same2
DELETE /v1/suppressions:
  route: {needsKey: true, scopes: [support, admin]}
  query approvedBy: {in: [string], minLength: 1, maxLength: 500}
  query reason: {in: [string], minLength: 1, maxLength: 500}
  query channel: {in: [], values: [email, sms]}
  query address: {in: [string], minLength: 1, maxLength: 500}
  query only: {in: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce]}
DELETE /v1/suppressions 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.lifted: {out: [array], required: true}
  body.lifted[]: {out: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce]}
DELETE /v1/suppressions default: *same2
POST /v1/suppressions/bulk:
  route: {needsKey: true, scopes: [support, admin], mediaTypes: [application/json]}
  body: {in: [object], required: true}
  body.suppressions: {in: [array], required: true, maxItems: 1000}
  body.suppressions[]: {in: [object], closed: true}
  body.suppressions[].channel: {in: [], values: [email, sms], required: true}
  body.suppressions[].address: {in: [string], required: true, minLength: 1, maxLength: 500}
  body.suppressions[].reason: {in: [string], default: manual, minLength: 1, maxLength: 500}
  body.suppressions[].note: {in: [string], minLength: 1, maxLength: 500}
  body.suppressions[].expiresAt: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
POST /v1/suppressions/bulk 200: *same15
POST /v1/suppressions/bulk default: *same2
GET /v1/templates:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/templates 200: &same16
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].type: {out: [string], required: true}
  body.items[].revision: {out: [integer], required: true}
  body.items[].source: {out: [], values: [built_in, folder, api, rollback], required: true}
  body.items[].createdAt: {out: [string], required: true}
  body.items[].createdBy: {out: [string, "null"], required: true}
  body.items[].restoredFrom: {out: [integer, "null"], required: true}
  body.items[].category: {out: [string], required: true}
  body.items[].channels: {out: [array], required: true}
  body.items[].channels[]: {out: [], values: [email, sms]}
  body.items[].locales: {out: [array], required: true}
  body.items[].locales[]: {out: [string]}
  body.items[].smsFallback: {out: [boolean], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/templates default: *same2
GET /v1/templates/{type}:
  route: {needsKey: true, scopes: [read, support, admin]}
  query revision: {in: [integer], minimum: 1, maximum: 2147483647}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/templates/{type} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.type: {out: [string], required: true}
  body.revision: {out: [integer], required: true}
  body.source: {out: [], values: [built_in, folder, api, rollback], required: true}
  body.createdAt: {out: [string], required: true}
  body.createdBy: {out: [string, "null"], required: true}
  body.restoredFrom: {out: [integer, "null"], required: true}
  body.category: {out: [string], required: true}
  body.channels: {out: [array], required: true}
  body.channels[]: {out: [], values: [email, sms]}
  body.locales: {out: [array], required: true}
  body.locales[]: {out: [string]}
  body.smsFallback: {out: [boolean], required: true}
  body.definition: {out: [object], required: true}
  body.sample: {out: [object], required: true}
  body.sample.data: {out: [object]}
  body.sample.recipient: {out: [object]}
  body.sample.recipient.id: {out: [string]}
  body.sample.recipient.name: {out: [string]}
  body.sample.recipient.email: {out: [string]}
  body.sample.recipient.phone: {out: [string]}
  body.sample.recipient.data: {out: [object]}
  body.sample.event: {out: [object]}
  body.sample.event.id: {out: [string]}
  body.sample.event.occurredAt: {out: [string]}
  body.sample.brand: {out: [object]}
  body.sample.brand.name: {out: [string]}
  body.sample.brand.logoUrl: {out: [string]}
  body.sample.brand.color: {out: [string]}
  body.sample.brand.supportEmail: {out: [string]}
  body.sample.links: {out: [object]}
  body.sample.links.unsubscribe: {out: [string]}
  body.sample.links.preferences: {out: [string]}
  body.sample.timeZone: {out: [string]}
GET /v1/templates/{type} default: *same2
PUT /v1/templates/{type}:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.email: {in: [object], closed: true}
  body.email.subject: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.email.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.email.html: {in: [string], minLength: 1, maxLength: 200000}
  body.sms: {in: [object], closed: true}
  body.sms.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.sms.fallback: {in: [boolean]}
  body.category: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body.defaultLocale: {in: [string]}
  body.layout: {in: [object], closed: true}
  body.layout.text: {in: [string], minLength: 1, maxLength: 200000}
  body.layout.html: {in: [string], minLength: 1, maxLength: 200000}
  body.partials: {in: [object]}
  body.partials.*: {in: [string], maxLength: 200000}
  body.phrases: {in: [object]}
  body.phrases.*: {in: [string], maxLength: 200000}
  body.locales: {in: [object]}
  body.locales.*: {in: [object], closed: true}
  body.locales.*.email: {in: [object], closed: true}
  body.locales.*.email.subject: {in: [string], minLength: 1, maxLength: 200000}
  body.locales.*.email.text: {in: [string], minLength: 1, maxLength: 200000}
  body.locales.*.email.html: {in: [string], minLength: 1, maxLength: 200000}
  body.locales.*.sms: {in: [object], closed: true}
  body.locales.*.sms.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.locales.*.layout: {in: [object], closed: true}
  body.locales.*.layout.text: {in: [string], minLength: 1, maxLength: 200000}
  body.locales.*.layout.html: {in: [string], minLength: 1, maxLength: 200000}
  body.locales.*.partials: {in: [object]}
  body.locales.*.partials.*: {in: [string], maxLength: 200000}
  body.locales.*.phrases: {in: [object]}
  body.locales.*.phrases.*: {in: [string], maxLength: 200000}
PUT /v1/templates/{type} 200: &same17
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.type: {out: [string], required: true}
  body.revision: {out: [integer], required: true}
  body.created: {out: [boolean], required: true}
PUT /v1/templates/{type} default: *same2
GET /v1/templates/{type}/revisions:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/templates/{type}/revisions 200: *same16
GET /v1/templates/{type}/revisions default: *same2
POST /v1/templates/{type}/preview:
  route: {needsKey: true, scopes: [read, support, admin], mediaTypes: [application/json]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.revision: {in: [integer], minimum: 1, maximum: 2147483647}
  body.definition: {in: [object], closed: true}
  body.definition.email: {in: [object], closed: true}
  body.definition.email.subject: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.email.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.email.html: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.sms: {in: [object], closed: true}
  body.definition.sms.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.sms.fallback: {in: [boolean]}
  body.definition.category: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body.definition.defaultLocale: {in: [string]}
  body.definition.layout: {in: [object], closed: true}
  body.definition.layout.text: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.layout.html: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.partials: {in: [object]}
  body.definition.partials.*: {in: [string], maxLength: 200000}
  body.definition.phrases: {in: [object]}
  body.definition.phrases.*: {in: [string], maxLength: 200000}
  body.definition.locales: {in: [object]}
  body.definition.locales.*: {in: [object], closed: true}
  body.definition.locales.*.email: {in: [object], closed: true}
  body.definition.locales.*.email.subject: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.locales.*.email.text: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.locales.*.email.html: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.locales.*.sms: {in: [object], closed: true}
  body.definition.locales.*.sms.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.locales.*.layout: {in: [object], closed: true}
  body.definition.locales.*.layout.text: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.locales.*.layout.html: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.locales.*.partials: {in: [object]}
  body.definition.locales.*.partials.*: {in: [string], maxLength: 200000}
  body.definition.locales.*.phrases: {in: [object]}
  body.definition.locales.*.phrases.*: {in: [string], maxLength: 200000}
  body.sample: {in: [object], closed: true}
  body.sample.data: {in: [object]}
  body.sample.recipient: {in: [object], closed: true}
  body.sample.recipient.id: {in: [string]}
  body.sample.recipient.name: {in: [string]}
  body.sample.recipient.email: {in: [string]}
  body.sample.recipient.phone: {in: [string]}
  body.sample.recipient.data: {in: [object]}
  body.sample.event: {in: [object], closed: true}
  body.sample.event.id: {in: [string]}
  body.sample.event.occurredAt: {in: [string]}
  body.sample.brand: {in: [object], closed: true}
  body.sample.brand.name: {in: [string]}
  body.sample.brand.logoUrl: {in: [string]}
  body.sample.brand.color: {in: [string]}
  body.sample.brand.supportEmail: {in: [string]}
  body.sample.links: {in: [object], closed: true}
  body.sample.links.unsubscribe: {in: [string]}
  body.sample.links.preferences: {in: [string]}
  body.sample.timeZone: {in: [string]}
  body.locale: {in: [string], minLength: 1, maxLength: 100}
POST /v1/templates/{type}/preview 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.locale: {out: [string], required: true}
  body.email: {out: [object]}
  body.email.subject: {out: [string], required: true}
  body.email.text: {out: [string], required: true}
  body.email.html: {out: [string]}
  body.sms: {out: [object]}
  body.sms.text: {out: [string], required: true}
  body.sms.encoding: {out: [], values: [gsm7, ucs2], required: true}
  body.sms.segments: {out: [number], required: true}
  body.problems: {out: [array], required: true}
  body.problems[]: {out: [object]}
  body.problems[].part: {out: [], values: [email.subject, email.text, email.html, sms.text], required: true}
  body.problems[].reason: {out: [], values: [missing_variable, render_failed, message_too_large], required: true}
  body.problems[].message: {out: [string], required: true}
  body.revision: {out: [integer, "null"], required: true}
  body.locales: {out: [array], required: true}
  body.locales[]: {out: [string]}
POST /v1/templates/{type}/preview default: *same2
POST /v1/templates/{type}/rollback:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.revision: {in: [integer], required: true, minimum: 1, maximum: 2147483647}
POST /v1/templates/{type}/rollback 200: *same17
POST /v1/templates/{type}/rollback default: *same2
GET /v1/rollout:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/rollout 200: &same18
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.mode: {out: [], values: [shadow, partial, live], required: true}
  body.rules: {out: [array], required: true}
  body.rules[]: {out: [object]}
  body.rules[].channel: {out: ["null"], values: [email, sms], required: true}
  body.rules[].type: {out: [string, "null"], required: true}
  body.rules[].templateRevision: {out: [integer, "null"], required: true}
  body.rules[].percent: {out: [number], required: true}
  body.rules[].updatedAt: {out: [string], required: true}
  body.shares: {out: [array], required: true}
  body.shares[]: {out: [object]}
  body.shares[].type: {out: [string], required: true}
  body.shares[].templateRevision: {out: [integer], required: true}
  body.shares[].channel: {out: [], values: [email, sms], required: true}
  body.shares[].percent: {out: [number], required: true}
  body.warnings: {out: [array], required: true}
  body.warnings[]: {out: [string]}
GET /v1/rollout default: *same2
PUT /v1/rollout/rules:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.channel: {in: [], values: [email, sms]}
  body.type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.templateRevision: {in: [integer], minimum: 1, maximum: 2147483647}
  body.percent: {in: [number], required: true, minimum: 0, maximum: 100, multipleOf: 0.01}
PUT /v1/rollout/rules 200: *same18
PUT /v1/rollout/rules default: *same2
DELETE /v1/rollout/rules:
  route: {needsKey: true, scopes: [admin]}
  query approvedBy: {in: [string], minLength: 1, maxLength: 500}
  query reason: {in: [string], minLength: 1, maxLength: 500}
  query channel: {in: [], values: [email, sms]}
  query type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query templateRevision: {in: [integer], minimum: 1, maximum: 2147483647}
DELETE /v1/rollout/rules 200: *same18
DELETE /v1/rollout/rules default: *same2
POST /v1/rollout/shadow: &same19
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
POST /v1/rollout/shadow 200: *same18
POST /v1/rollout/shadow default: *same2
POST /v1/rollout/finish: *same19
POST /v1/rollout/finish 200: *same18
POST /v1/rollout/finish default: *same2
POST /v1/rollout/match:
  route: {needsKey: true, scopes: [read, support, admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.messages: {in: [array], required: true, maxItems: 1000}
  body.messages[]: {in: [object], closed: true}
  body.messages[].eventId: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.messages[].channel: {in: [], values: [email, sms], required: true}
  body.messages[].recipientId: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.messages[].address: {in: [string], minLength: 1, maxLength: 500}
  body.content: {in: [boolean]}
POST /v1/rollout/match 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].status: {out: [], values: [matched, not_recorded, unexpanded, no_task, ambiguous], required: true}
  body.items[].decision: {out: [object]}
  body.items[].decision.id: {out: [integer], required: true}
  body.items[].decision.eventId: {out: [string], required: true}
  body.items[].decision.recipientId: {out: [string], required: true}
  body.items[].decision.channel: {out: [], values: [email, sms], required: true}
  body.items[].decision.sender: {out: [], values: [counterfoil, legacy], required: true}
  body.items[].decision.state: {out: [], values: *same6, required: true}
  body.items[].decision.reason: {out: [], values: *same7, required: true}
  body.items[].decision.payloadHash: {out: [string, "null"], required: true}
  body.items[].decision.recordedAt: {out: [string], required: true}
  body.items[].otherAddress: {out: [string]}
  body.items[].content: {out: [object]}
  body.items[].content.subject: {out: [string]}
  body.items[].content.text: {out: [string], required: true}
  body.items[].content.html: {out: [string]}
POST /v1/rollout/match default: *same2
GET /v1/rollout/shadowed:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  query since: {in: [string], required: true, pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
  query until: {in: [string], required: true, pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
  query channel: {in: [], values: [email, sms], required: true}
  query type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/rollout/shadowed 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [integer], required: true}
  body.items[].eventId: {out: [string], required: true}
  body.items[].recipientId: {out: [string], required: true}
  body.items[].channel: {out: [], values: [email, sms], required: true}
  body.items[].sender: {out: [], values: [counterfoil, legacy], required: true}
  body.items[].state: {out: [], values: *same6, required: true}
  body.items[].reason: {out: [], values: *same7, required: true}
  body.items[].payloadHash: {out: [string, "null"], required: true}
  body.items[].recordedAt: {out: [string], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/rollout/shadowed default: *same2
GET /v1/webhooks:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/webhooks 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].name: {out: [string], required: true}
  body.items[].origin: {out: [string], required: true}
  body.items[].status: {out: [], values: [ok, failing, held, disabled], required: true}
  body.items[].heldUntil: {out: [string, "null"], required: true}
  body.items[].waiting: {out: [integer], required: true}
  body.items[].oldestWaitingAt: {out: [string, "null"], required: true}
  body.items[].nextAt: {out: [string, "null"], required: true}
  body.items[].failed: {out: [integer], required: true}
  body.items[].lastError: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/webhooks default: *same2
POST /v1/webhooks/{name}/test: &same20
  route: {needsKey: true, scopes: [admin]}
  path name: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
POST /v1/webhooks/{name}/test 200: &same21
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.queued: {out: [integer], required: true}
POST /v1/webhooks/{name}/test default: *same2
POST /v1/webhooks/{name}/retry: *same20
POST /v1/webhooks/{name}/retry 200: *same21
POST /v1/webhooks/{name}/retry default: *same2
POST /sources/stripe:
  route: {}
POST /sources/stripe 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.status: {out: [], values: [accepted, duplicate, ignored], required: true}
  body.id: {out: [string]}
  body.why: {out: [string]}
POST /sources/stripe default: *same2
POST /v1/keys:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.name: {in: [string], required: true, pattern: "^[A-Za-z0-9][\\w.@-]{0,63}$"}
  body.scope: {in: [], values: [ingest, read, support, admin], required: true}
POST /v1/keys 201:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [integer], required: true}
  body.name: {out: [string], required: true}
  body.scope: {out: [], values: [ingest, read, support, admin], required: true}
  body.createdAt: {out: [string], required: true}
  body.revokedAt: {out: [string, "null"], required: true}
  body.key: {out: [string], required: true}
POST /v1/keys default: *same2
GET /v1/keys:
  route: {needsKey: true, scopes: [admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
GET /v1/keys 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [integer], required: true}
  body.items[].name: {out: [string], required: true}
  body.items[].scope: {out: [], values: [ingest, read, support, admin], required: true}
  body.items[].createdAt: {out: [string], required: true}
  body.items[].revokedAt: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/keys default: *same2
DELETE /v1/keys/{name}:
  route: {needsKey: true, scopes: [admin]}
  path name: {in: [string], required: true, pattern: "^[A-Za-z0-9][\\w.@-]{0,63}$"}
DELETE /v1/keys/{name} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [integer], required: true}
  body.name: {out: [string], required: true}
  body.scope: {out: [], values: [ingest, read, support, admin], required: true}
  body.createdAt: {out: [string], required: true}
  body.revokedAt: {out: [string, "null"], required: true}
DELETE /v1/keys/{name} default: *same2
GET /v1/audit:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  query action: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/audit 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [integer], required: true}
  body.items[].at: {out: [string], required: true}
  body.items[].action: {out: [string], required: true}
  body.items[].keyName: {out: [string], required: true}
  body.items[].approvedBy: {out: [string, "null"], required: true}
  body.items[].reason: {out: [string, "null"], required: true}
  body.items[].eventId: {out: [string, "null"], required: true}
  body.items[].recipientId: {out: [string, "null"], required: true}
  body.items[].details: {out: [object], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/audit default: *same2
GET /v1/verify:
  route: {needsKey: true, scopes: [read, support, admin]}
  query cursor: {in: [string], maxLength: 4000}
GET /v1/verify 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.checked: {out: [object], required: true}
  body.checked.counts: {out: [integer], required: true}
  body.checked.recipients: {out: [integer], required: true}
  body.checked.tasks: {out: [integer], required: true}
  body.checked.attachments: {out: [integer], required: true}
  body.imbalances: {out: [array], required: true}
  body.imbalances[]: {out: [object]}
  body.imbalances[].kind: {out: [], values: [outcomes, orphan, state, history, hash, counts], required: true}
  body.imbalances[].taskId: {out: [integer]}
  body.imbalances[].eventId: {out: [string]}
  body.imbalances[].recipientId: {out: [string]}
  body.imbalances[].problem: {out: [string], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/verify default: *same2
POST /callbacks/{provider}:
  route: {}
  path provider: {in: [string], required: true}
POST /callbacks/{provider} 200:
  response: {mediaTypes: []}
POST /callbacks/{provider} default: *same2
GET /callbacks/{provider}:
  route: {}
  path provider: {in: [string], required: true}
GET /callbacks/{provider} 200:
  response: {mediaTypes: []}
GET /callbacks/{provider} default: *same2
GET /v1/batches:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,16}:.{1,200}$"}
  query contains: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
GET /v1/batches 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [string], required: true}
  body.items[].snapshotAt: {out: [string], required: true}
  body.items[].unexpanded: {out: [integer], required: true}
  body.items[].open: {out: [boolean], required: true}
  body.items[].done: {out: [boolean], required: true}
  body.items[].cancelledAt: {out: [string, "null"], required: true}
  body.items[].counts: {out: [object], required: true}
  body.items[].counts.*: {out: [object]}
  body.items[].counts.*.*: {out: [integer]}
  body.items[].reasons: {out: [array], required: true}
  body.items[].reasons[]: {out: [object]}
  body.items[].reasons[].channel: {out: [], values: [email, sms], required: true}
  body.items[].reasons[].state: {out: [], values: *same6, required: true}
  body.items[].reasons[].reason: {out: [], values: *same7, required: true}
  body.items[].reasons[].count: {out: [integer], required: true}
  body.items[].tasksUrl: {out: [string], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/batches default: *same2
POST /v1/session:
  route: {mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.key: {in: [string], required: true, minLength: 1, maxLength: 1000}
POST /v1/session 201: &same22
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.keyName: {out: [string], required: true}
  body.scope: {out: [], values: [ingest, read, support, admin], required: true}
  body.expiresAt: {out: [string, "null"], required: true}
  body.version: {out: [string], required: true}
POST /v1/session default: *same2
GET /v1/session:
  route: {needsKey: true, scopes: [ingest, read, support, admin]}
GET /v1/session 200: *same22
GET /v1/session default: *same2
DELETE /v1/session:
  route: {}
DELETE /v1/session default: *same2
