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
  query dryRun: {in: [string]}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.tenant: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body.brand: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.email: {in: [object], closed: true}
  body.email.from: {in: [string], maxLength: 500}
  body.email.replyTo: {in: [string], maxLength: 500}
  body.email.cc: {in: [string, array], maxLength: 500, maxItems: 20}
  body.email.cc[]: {in: [string], maxLength: 500}
  body.email.bcc: {in: [string, array], maxLength: 500, maxItems: 20}
  body.email.bcc[]: {in: [string], maxLength: 500}
  body.email.headers: {in: [object]}
  body.email.headers.*: {in: [string], maxLength: 900}
  body.email.displayHeaders: {in: [object]}
  body.email.displayHeaders.*: {in: [string]}
  body.content: {in: [object], closed: true}
  body.content.email: {in: [object], closed: true}
  body.content.email.subject: {in: [string], required: true, maxLength: 998}
  body.content.email.text: {in: [string]}
  body.content.email.html: {in: [string]}
  body.content.sms: {in: [object], closed: true}
  body.content.sms.text: {in: [string], required: true, minLength: 1}
  body.category: {in: [string], maxLength: 64}
  body.traceparent: {in: [string]}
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
  body.attachments[].contentId: {in: [string]}
POST /v1/events 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string, "null"], required: true}
  body.status: {out: [], values: [created, duplicate, conflict, invalid], required: true}
  body.senders: {out: [object], required: true}
  body.senders.email: {out: [], values: [counterfoil, legacy], required: true}
  body.senders.sms: {out: [], values: [counterfoil, legacy], required: true}
  body.field: {out: [string]}
  body.problem: {out: [string]}
  body.dryRun: {out: [], values: [true]}
  body.recipients: {out: [array]}
  body.recipients[]: {out: [object]}
  body.recipients[].id: {out: [string], required: true}
  body.recipients[].decisions: {out: [array], required: true}
  body.recipients[].decisions[]: {out: [object]}
  body.recipients[].decisions[].channel: {out: [], values: [email, sms], required: true}
  body.recipients[].decisions[].copy: {out: [object]}
  body.recipients[].decisions[].copy.as: {out: [], values: [cc, bcc], required: true}
  body.recipients[].decisions[].copy.to: {out: [string, "null"], required: true}
  body.recipients[].decisions[].from: {out: [string]}
  body.recipients[].decisions[].category: {out: [string], required: true}
  body.recipients[].decisions[].templateRevision: {out: [integer, "null"], required: true}
  body.recipients[].decisions[].state: {out: [], values: &same3 [queued, in_flight, retry_wait, uncertain, accepted, delivered, handed_off, unconfirmed, failed_terminal, skipped_preference, skipped_suppression, skipped_no_address, skipped_policy, shadowed, cancelled], required: true}
  body.recipients[].decisions[].reason: {out: [], values: &same4 [ready, scheduled, quiet_hours, awaiting_fallback, awaiting_digest, digest_changed, fallback_needed, batch_paused, batch_resumed, sender_held, replayed, redecided, address_changed, redirected, leased, no_address, preference_off, category_off, no_opt_in, suppressed_hard_bounce, suppressed_soft_bounce, suppressed_complaint, suppressed_opted_out, suppressed_provider_list, suppressed_manual, country_not_allowed, recipient_cap, prefix_cap, segment_cap, not_on_allow_list, digested, digest_empty, fallback_not_needed, channel_not_configured, sensitive_not_copied, outside_rollout, event_cancelled, batch_cancelled, erased, unknown_template, unknown_brand, sender_not_allowed, invalid_reply_to, sensitive_not_resent, no_channel, missing_variable, invalid_data, render_failed, too_many_segments, expired, payload_corrupt, attempts_exhausted, poison, horizon_passed, accepted, handed_off, delivered, complaint, provider_note, accepted_late, lease_expired, adapter_failed, held_for_operator, not_found, resend_unverified, resolved_sent, resolved_resend, withdrawal_pending, invalid_address, hard_bounce, recipient_opted_out, provider_suppressed, soft_bounce, message_rejected, message_too_large, blocked, undelivered, destination_not_allowed, deferred, provider_unreachable, provider_unavailable, provider_throttled, provider_over_quota, bad_credentials, sender_rejected, account_blocked, held_back, lease_lapsed, left_out_of_repeat, request_timeout, connection_lost, provider_error, unreadable_response], required: true}
  body.recipients[].decisions[].detail: {out: [string, "null"], required: true}
  body.recipients[].decisions[].sendAt: {out: [string, "null"], required: true}
  body.recipients[].decisions[].sensitive: {out: [boolean], required: true}
  body.recipients[].decisions[].message: {out: [object, "null"], required: true}
  body.recipients[].decisions[].message.subject: {out: [string]}
  body.recipients[].decisions[].message.text: {out: [string], required: true}
  body.recipients[].decisions[].message.html: {out: [string]}
  body.recipients[].decisions[].message.replyTo: {out: [string]}
  body.recipients[].decisions[].message.headers: {out: [object]}
  body.recipients[].decisions[].message.headers.*: {out: [string]}
  body.recipients[].decisions[].message.displayHeaders: {out: [object]}
  body.recipients[].decisions[].message.displayHeaders.*: {out: [string]}
  body.recipients[].decisions[].message.attachments: {out: [array]}
  body.recipients[].decisions[].message.attachments[]: {out: [object]}
  body.recipients[].decisions[].message.attachments[].filename: {out: [string], required: true}
  body.recipients[].decisions[].message.attachments[].contentType: {out: [string], required: true}
  body.recipients[].decisions[].message.attachments[].sha256: {out: [string], required: true}
  body.recipients[].decisions[].message.attachments[].size: {out: [integer], required: true}
  body.recipients[].decisions[].message.attachments[].contentId: {out: [string]}
  body.recipients[].decisions[].message.encoding: {out: [], values: [gsm7, ucs2]}
  body.recipients[].decisions[].message.segments: {out: [integer]}
  body.hasMore: {out: [boolean]}
POST /v1/events 202:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string, "null"], required: true}
  body.status: {out: [], values: [created, duplicate, conflict, invalid], required: true}
  body.senders: {out: [object], required: true}
  body.senders.email: {out: [], values: [counterfoil, legacy], required: true}
  body.senders.sms: {out: [], values: [counterfoil, legacy], required: true}
  body.field: {out: [string]}
  body.problem: {out: [string]}
POST /v1/events default: *same2
POST /v1/events/bulk:
  route: {needsKey: true, scopes: [ingest, admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true}
  body.events: {in: [array], required: true, maxItems: 1000}
  body.events[]: {in: [object], closed: true}
  body.events[].id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.events[].type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.events[].tenant: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body.events[].brand: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.events[].email: {in: [object], closed: true}
  body.events[].email.from: {in: [string], maxLength: 500}
  body.events[].email.replyTo: {in: [string], maxLength: 500}
  body.events[].email.cc: {in: [string, array], maxLength: 500, maxItems: 20}
  body.events[].email.cc[]: {in: [string], maxLength: 500}
  body.events[].email.bcc: {in: [string, array], maxLength: 500, maxItems: 20}
  body.events[].email.bcc[]: {in: [string], maxLength: 500}
  body.events[].email.headers: {in: [object]}
  body.events[].email.headers.*: {in: [string], maxLength: 900}
  body.events[].email.displayHeaders: {in: [object]}
  body.events[].email.displayHeaders.*: {in: [string]}
  body.events[].content: {in: [object], closed: true}
  body.events[].content.email: {in: [object], closed: true}
  body.events[].content.email.subject: {in: [string], required: true, maxLength: 998}
  body.events[].content.email.text: {in: [string]}
  body.events[].content.email.html: {in: [string]}
  body.events[].content.sms: {in: [object], closed: true}
  body.events[].content.sms.text: {in: [string], required: true, minLength: 1}
  body.events[].category: {in: [string], maxLength: 64}
  body.events[].traceparent: {in: [string]}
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
  body.events[].attachments[].contentId: {in: [string]}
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
POST /v1/events/missing:
  route: {needsKey: true, scopes: [ingest, read, support, admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.ids: {in: [array], required: true, maxItems: 1000}
  body.ids[]: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
POST /v1/events/missing 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.missing: {out: [array], required: true}
  body.missing[]: {out: [string]}
POST /v1/events/missing default: *same2
POST /v1/events/{id}/recipients:
  route: {needsKey: true, scopes: [ingest, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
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
  header Counterfoil-Tenant: {in: [string]}
POST /v1/events/{id}/seal 200: &same5
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.status: {out: [], values: [cancelled, done, paused, scheduled, open, in_progress], required: true}
  body.pause: {out: [object, "null"], required: true}
  body.pause.scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.pause.at: {out: [string], required: true}
  body.scheduledFor: {out: [string, "null"], required: true}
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
  body.reasons[].state: {out: [], values: *same3, required: true}
  body.reasons[].reason: {out: [], values: *same4, required: true}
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
GET /v1/events/{id}: &same6
  route: {needsKey: true, scopes: [ingest, read, support, admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/events/{id} 200: *same5
GET /v1/events/{id} default: *same2
GET /v1/batches/{id}: *same6
GET /v1/batches/{id} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.status: {out: [], values: [cancelled, done, paused, scheduled, open, in_progress], required: true}
  body.pause: {out: [object, "null"], required: true}
  body.pause.scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.pause.at: {out: [string], required: true}
  body.scheduledFor: {out: [string, "null"], required: true}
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
  body.reasons[].state: {out: [], values: *same3, required: true}
  body.reasons[].reason: {out: [], values: *same4, required: true}
  body.reasons[].count: {out: [integer], required: true}
  body.tasksUrl: {out: [string], required: true}
GET /v1/batches/{id} default: *same2
POST /v1/events/{id}/cancel:
  route: {needsKey: true, scopes: [ingest, support, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
POST /v1/events/{id}/cancel 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.status: {out: [], values: [cancelled, done, paused, scheduled, open, in_progress], required: true}
  body.pause: {out: [object, "null"], required: true}
  body.pause.scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.pause.at: {out: [string], required: true}
  body.scheduledFor: {out: [string, "null"], required: true}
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
  body.reasons[].state: {out: [], values: *same3, required: true}
  body.reasons[].reason: {out: [], values: *same4, required: true}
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
  body.cancellation: {out: [object], required: true}
  body.cancellation.stopped: {out: [integer], required: true}
  body.cancellation.alreadyLeft: {out: [integer], required: true}
  body.cancellation.otherwiseClosed: {out: [integer], required: true}
  body.cancellation.exact: {out: [boolean], required: true}
POST /v1/events/{id}/cancel default: *same2
POST /v1/batches/{id}/cancel:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
POST /v1/batches/{id}/cancel 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.status: {out: [], values: [cancelled, done, paused, scheduled, open, in_progress], required: true}
  body.pause: {out: [object, "null"], required: true}
  body.pause.scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.pause.at: {out: [string], required: true}
  body.scheduledFor: {out: [string, "null"], required: true}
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
  body.reasons[].state: {out: [], values: *same3, required: true}
  body.reasons[].reason: {out: [], values: *same4, required: true}
  body.reasons[].count: {out: [integer], required: true}
  body.tasksUrl: {out: [string], required: true}
  body.cancellation: {out: [object], required: true}
  body.cancellation.stopped: {out: [integer], required: true}
  body.cancellation.alreadyLeft: {out: [integer], required: true}
  body.cancellation.otherwiseClosed: {out: [integer], required: true}
  body.cancellation.exact: {out: [boolean], required: true}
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
  body.findings[].id: {out: [string], required: true}
  body.findings[].code: {out: [], values: &same7 [no_live_worker, operator_paused, provider_paused, provider_down, provider_throttled, sender_held, rate_limited, expansion_behind, channel_flat, broad_slowdown, polling_behind, callbacks_stopped, leases_not_renewed, uncertain_held, poison_task, confirmation_overdue, failures_rising, complaint_rate, bounce_rate, domain_failing, long_transaction, settings_differ, guard_on, suppressions_rising, suppression_sync, source_misconfigured, webhooks_ignored, bounces_not_read, template_conflict, digests_overdue, tenant_rate_limited, tenant_reputation, tenant_provider_missing, unknown_brand, sender_not_allowed, events_refused, orders_stopped, template_failing, unknown_template, events_unsendable, skips_unusual, category_mistyped, address_shared, data_changed, rollout_unfinished, sandbox_in_use, sends_uncertain, callbacks_refused, status_checks_failing, webhook_failing, database_blocked, job_failing, wipes_overdue, erasure_stalled, receipts_missing, reconcile_failing, alerts_failing, alerts_silenced, heartbeat_failing, sign_in_failing, traces_lost], required: true}
  body.findings[].severity: {out: [], values: [critical, warning, notice], required: true}
  body.findings[].cause: {out: [string], required: true}
  body.findings[].subject: {out: [string]}
  body.findings[].symptoms: {out: [array], required: true}
  body.findings[].symptoms[]: {out: [object]}
  body.findings[].symptoms[].id: {out: [string], required: true}
  body.findings[].symptoms[].code: {out: [], values: *same7, required: true}
  body.findings[].symptoms[].severity: {out: [], values: [critical, warning, notice], required: true}
  body.findings[].symptoms[].cause: {out: [string], required: true}
  body.findings[].evidence: {out: [array], required: true}
  body.findings[].evidence[]: {out: [string]}
  body.findings[].advice: {out: [string], required: true}
  body.findings[].command: {out: [string], required: true}
  body.findings[].stage: {out: [], values: [expand, dispatch, confirm]}
  body.findings[].channel: {out: [], values: [email, sms]}
  body.findings[].lane: {out: [], values: [transactional, bulk]}
  body.findings[].provider: {out: [string]}
  body.findings[].tenant: {out: [string]}
  body.findings[].pause: {out: [object]}
  body.findings[].pause.scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.findings[].pause.key: {out: [string, "null"], required: true}
  body.findings[].pause.tenant: {out: [string]}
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
  body.queues[].oldest.tenant: {out: [string]}
  body.queues[].oldest.taskId: {out: [integer, "null"], required: true}
  body.queues[].oldest.eventId: {out: [string], required: true}
  body.queues[].oldest.recipientId: {out: [string], required: true}
  body.queues[].oldest.state: {out: [], values: [queued, in_flight, retry_wait, uncertain, accepted, delivered, handed_off, unconfirmed, failed_terminal, skipped_preference, skipped_suppression, skipped_no_address, skipped_policy, shadowed, cancelled, unexpanded], required: true}
  body.queues[].oldest.reason: {out: ["null"], values: *same4, required: true}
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
  body.providers[].heldSenders: {out: [array], required: true}
  body.providers[].heldSenders[]: {out: [object]}
  body.providers[].heldSenders[].channel: {out: [], values: [email, sms], required: true}
  body.providers[].heldSenders[].from: {out: [string], required: true}
  body.providers[].heldSenders[].stream: {out: [string, "null"], required: true}
  body.providers[].heldSenders[].since: {out: [string], required: true}
  body.providers[].heldSenders[].reason: {out: [string], required: true}
  body.providers[].heldSenders[].code: {out: [string, "null"], required: true}
  body.providers[].heldSenders[].probeAt: {out: [string], required: true}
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
  body.pauses[].scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.pauses[].key: {out: [string, "null"], required: true}
  body.pauses[].tenant: {out: [string]}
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
  body.guard: {out: [boolean], required: true}
  body.sendingDomains: {out: [array], required: true}
  body.sendingDomains[]: {out: [string]}
  body.sourceDrops: {out: [array], required: true}
  body.sourceDrops[]: {out: [object]}
  body.sourceDrops[].source: {out: [string], required: true}
  body.sourceDrops[].cause: {out: [string], required: true}
  body.sourceDrops[].count: {out: [integer], required: true}
  body.sourceDrops[].lastAt: {out: [string], required: true}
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
GET /v1/alerts:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/alerts 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.destinations: {out: [array], required: true}
  body.destinations[]: {out: [object]}
  body.destinations[].name: {out: [string], required: true}
  body.destinations[].type: {out: [], values: [pagerduty, slack, webhook], required: true}
  body.destinations[].minSeverity: {out: [], values: [critical, warning, notice], required: true}
  body.destinations[].status: {out: [], values: [ok, untested, failing], required: true}
  body.destinations[].open: {out: [array], required: true}
  body.destinations[].open[]: {out: [string]}
  body.destinations[].waiting: {out: [integer], required: true}
  body.destinations[].lastSuccessAt: {out: [string, "null"], required: true}
  body.destinations[].lastError: {out: [string, "null"], required: true}
  body.silences: {out: [array], required: true}
  body.silences[]: {out: [object]}
  body.silences[].code: {out: [string, "null"], required: true}
  body.silences[].until: {out: [string], required: true}
  body.silences[].actor: {out: [string], required: true}
  body.silences[].reason: {out: [string, "null"], required: true}
GET /v1/alerts default: *same2
POST /v1/alerts/test:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.name: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.leaveOpen: {in: [boolean]}
POST /v1/alerts/test 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].name: {out: [string], required: true}
  body.items[].error: {out: [string, "null"], required: true}
POST /v1/alerts/test default: *same2
POST /v1/alerts/silence:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.duration: {in: [string], required: true, maxLength: 20}
  body.code: {in: [], values: &same8 [no_live_worker, operator_paused, provider_paused, provider_down, provider_throttled, sender_held, rate_limited, expansion_behind, channel_flat, broad_slowdown, polling_behind, callbacks_stopped, leases_not_renewed, uncertain_held, poison_task, confirmation_overdue, failures_rising, complaint_rate, bounce_rate, domain_failing, long_transaction, settings_differ, guard_on, suppressions_rising, suppression_sync, source_misconfigured, webhooks_ignored, bounces_not_read, template_conflict, digests_overdue, tenant_rate_limited, tenant_reputation, tenant_provider_missing, unknown_brand, sender_not_allowed, events_refused, orders_stopped, template_failing, unknown_template, events_unsendable, skips_unusual, category_mistyped, address_shared, data_changed, rollout_unfinished, sandbox_in_use, sends_uncertain, callbacks_refused, status_checks_failing, webhook_failing, database_blocked, job_failing, wipes_overdue, erasure_stalled, receipts_missing, reconcile_failing, alerts_failing, alerts_silenced, heartbeat_failing, sign_in_failing, traces_lost, database_unavailable, checks_failing]}
POST /v1/alerts/silence 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.code: {out: [string, "null"], required: true}
  body.until: {out: [string], required: true}
  body.actor: {out: [string], required: true}
  body.reason: {out: [string, "null"], required: true}
POST /v1/alerts/silence default: *same2
POST /v1/alerts/unsilence:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.code: {in: [], values: *same8}
POST /v1/alerts/unsilence 200: &same29
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.ended: {out: [integer], required: true}
POST /v1/alerts/unsilence default: *same2
GET /v1/reconcile:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/reconcile 200: &same9
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.ranAt: {out: [string, "null"], required: true}
  body.from: {out: [string, "null"], required: true}
  body.to: {out: [string, "null"], required: true}
  body.payments: {out: [integer], required: true}
  body.problem: {out: [string, "null"], required: true}
  body.missing: {out: [array], required: true}
  body.missing[]: {out: [object]}
  body.missing[].tenant: {out: [string], required: true}
  body.missing[].eventId: {out: [string], required: true}
  body.missing[].foundAt: {out: [string], required: true}
GET /v1/reconcile default: *same2
POST /v1/reconcile/run:
  route: {needsKey: true, scopes: [admin]}
POST /v1/reconcile/run 200: *same9
POST /v1/reconcile/run default: *same2
POST /v1/reconcile/dismiss:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.ids: {in: [array], values: [all], required: true, minItems: 1, maxItems: 1000}
  body.ids[]: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.tenant: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
POST /v1/reconcile/dismiss 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.dismissed: {out: [integer], required: true}
POST /v1/reconcile/dismiss default: *same2
GET /v1/levers:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/levers 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.pauses: {out: [array], required: true}
  body.pauses[]: {out: [object]}
  body.pauses[].scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.pauses[].key: {out: [string, "null"], required: true}
  body.pauses[].tenant: {out: [string]}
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
GET /v1/levers/pauses: &same14
  route: {needsKey: true, scopes: [read, support, admin]}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/levers/pauses 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.items[].key: {out: [string, "null"], required: true}
  body.items[].tenant: {out: [string]}
  body.items[].at: {out: [string], required: true}
  body.items[].actor: {out: [string], required: true}
  body.items[].reason: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/levers/pauses default: *same2
POST /v1/levers/pause: &same10
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.scope: {in: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.key: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
POST /v1/levers/pause 200: &same11
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.pauses: {out: [array], required: true}
  body.pauses[]: {out: [object]}
  body.pauses[].scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.pauses[].key: {out: [string, "null"], required: true}
  body.pauses[].tenant: {out: [string]}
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
  body.stillStopped: {out: [array]}
  body.stillStopped[]: {out: [string]}
POST /v1/levers/pause default: *same2
POST /v1/levers/resume: *same10
POST /v1/levers/resume 200: *same11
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
PATCH /v1/levers/limits/{provider} 200: *same11
PATCH /v1/levers/limits/{provider} default: *same2
GET /v1/events/{id}/recipients/{rid}:
  route: {needsKey: true, scopes: [read, support, admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  path rid: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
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
  body.obstacles[].code: {out: [], values: &same12 [no_worker, dispatch_paused, channel_paused, provider_paused, batch_paused, tenant_paused, tenant_rate_limited, provider_not_configured, breaker_open, account_paused, provider_slowed, sender_held, channel_not_configured], required: true}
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
  body.refusals[].tenant: {out: [string]}
  body.refusals[].at: {out: [string], required: true}
  body.refusals[].status: {out: [], values: [invalid, conflict], required: true}
  body.refusals[].description: {out: [string], required: true}
  body.tasks: {out: [array], required: true}
  body.tasks[]: {out: [object]}
  body.tasks[].tenant: {out: [string]}
  body.tasks[].id: {out: [integer], required: true}
  body.tasks[].version: {out: [integer], required: true}
  body.tasks[].eventId: {out: [string], required: true}
  body.tasks[].recipientId: {out: [string], required: true}
  body.tasks[].copy: {out: [object]}
  body.tasks[].copy.as: {out: [], values: [cc, bcc], required: true}
  body.tasks[].copy.of: {out: [string], required: true}
  body.tasks[].sensitive: {out: [], values: [true]}
  body.tasks[].channel: {out: [], values: [email, sms], required: true}
  body.tasks[].idempotencyKey: {out: [string], required: true}
  body.tasks[].batch: {out: [string, "null"], required: true}
  body.tasks[].priority: {out: [], values: [transactional, bulk], required: true}
  body.tasks[].category: {out: [string], required: true}
  body.tasks[].address: {out: [string, "null"], required: true}
  body.tasks[].state: {out: [], values: *same3, required: true}
  body.tasks[].reason: {out: [], values: *same4, required: true}
  body.tasks[].attempts: {out: [integer], required: true}
  body.tasks[].nextAt: {out: [string, "null"], required: true}
  body.tasks[].possibleDuplicate: {out: [boolean], required: true}
  body.tasks[].redirected: {out: [boolean], required: true}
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
  body.tasks[].attemptLog[].reason: {out: [], values: *same4, required: true}
  body.tasks[].attemptLog[].providerId: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].acceptedAt: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].lastReportAt: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].checks: {out: [integer], required: true}
  body.tasks[].history: {out: [array], required: true}
  body.tasks[].history[]: {out: [object]}
  body.tasks[].history[].version: {out: [integer], required: true}
  body.tasks[].history[].at: {out: [string], required: true}
  body.tasks[].history[].state: {out: [], values: *same3, required: true}
  body.tasks[].history[].reason: {out: [], values: *same4, required: true}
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
  body.tasks[].message.replyTo: {out: [string]}
  body.tasks[].message.headers: {out: [object]}
  body.tasks[].message.headers.*: {out: [string]}
  body.tasks[].message.displayHeaders: {out: [object]}
  body.tasks[].message.displayHeaders.*: {out: [string]}
  body.tasks[].message.attachments: {out: [array]}
  body.tasks[].message.attachments[]: {out: [object]}
  body.tasks[].message.attachments[].filename: {out: [string], required: true}
  body.tasks[].message.attachments[].contentType: {out: [string], required: true}
  body.tasks[].message.attachments[].sha256: {out: [string], required: true}
  body.tasks[].message.attachments[].size: {out: [integer], required: true}
  body.tasks[].message.attachments[].contentId: {out: [string]}
  body.tasks[].message.encoding: {out: [], values: [gsm7, ucs2]}
  body.tasks[].message.segments: {out: [integer]}
  body.tasks[].carriage: {out: [object], required: true}
  body.tasks[].carriage.attempts: {out: [array], required: true}
  body.tasks[].carriage.attempts[]: {out: [integer]}
  body.tasks[].carriage.sent: {out: [], values: [yes, maybe, no], required: true}
  body.tasks[].suppressionsCommand: {out: [string]}
  body.tasks[].digest: {out: [object]}
  body.tasks[].digest.eventId: {out: [string, "null"], required: true}
  body.tasks[].digest.dueAt: {out: [string, "null"], required: true}
  body.tasks[].digest.task: {out: [object, "null"], required: true}
  body.tasks[].digest.task.id: {out: [integer], required: true}
  body.tasks[].digest.task.state: {out: [], values: *same3, required: true}
  body.tasks[].digest.task.reason: {out: [], values: *same4, required: true}
  body.tasks[].digest.task.provider: {out: [string, "null"], required: true}
  body.tasks[].digest.task.providerId: {out: [string, "null"], required: true}
  body.tasks[].digest.task.sentAt: {out: [string, "null"], required: true}
  body.tasks[].digest.task.possibleDuplicate: {out: [boolean], required: true}
  body.tasks[].happened: {out: [string], required: true}
  body.tasks[].next: {out: [string], required: true}
  body.tasks[].obstacles: {out: [array], required: true}
  body.tasks[].obstacles[]: {out: [object]}
  body.tasks[].obstacles[].code: {out: [], values: *same12, required: true}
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
  body.tasks[].superseded[].message.replyTo: {out: [string]}
  body.tasks[].superseded[].message.headers: {out: [object]}
  body.tasks[].superseded[].message.headers.*: {out: [string]}
  body.tasks[].superseded[].message.displayHeaders: {out: [object]}
  body.tasks[].superseded[].message.displayHeaders.*: {out: [string]}
  body.tasks[].superseded[].message.attachments: {out: [array]}
  body.tasks[].superseded[].message.attachments[]: {out: [object]}
  body.tasks[].superseded[].message.attachments[].filename: {out: [string], required: true}
  body.tasks[].superseded[].message.attachments[].contentType: {out: [string], required: true}
  body.tasks[].superseded[].message.attachments[].sha256: {out: [string], required: true}
  body.tasks[].superseded[].message.attachments[].size: {out: [integer], required: true}
  body.tasks[].superseded[].message.attachments[].contentId: {out: [string]}
  body.tasks[].superseded[].message.encoding: {out: [], values: [gsm7, ucs2]}
  body.tasks[].superseded[].message.segments: {out: [integer]}
  body.tasks[].superseded[].carriage: {out: [object], required: true}
  body.tasks[].superseded[].carriage.attempts: {out: [array], required: true}
  body.tasks[].superseded[].carriage.attempts[]: {out: [integer]}
  body.tasks[].superseded[].carriage.sent: {out: [], values: [yes, maybe, no], required: true}
  body.digestEvents: {out: [array]}
  body.digestEvents[]: {out: [object]}
  body.digestEvents[].eventId: {out: [string], required: true}
  body.digestEvents[].channel: {out: [], values: [email, sms], required: true}
  body.digestEvents[].state: {out: [], values: *same3, required: true}
  body.digestEvents[].reason: {out: [], values: *same4, required: true}
  body.digestEvents[].taskId: {out: [integer], required: true}
  body.digestEvents[].occurredAt: {out: [string], required: true}
  body.digestEvents[].included: {out: [boolean], required: true}
GET /v1/events/{id}/recipients/{rid} default: *same2
GET /v1/search:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  query q: {in: [string], required: true, minLength: 1, maxLength: 500}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/search 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].tenant: {out: [string]}
  body.items[].matched: {out: [], values: [event, order, recipient, address, provider_id, attempt], required: true}
  body.items[].eventId: {out: [string], required: true}
  body.items[].recipientId: {out: [string], required: true}
  body.items[].type: {out: [string], required: true}
  body.items[].occurredAt: {out: [string], required: true}
  body.items[].tasks: {out: [array], required: true}
  body.items[].tasks[]: {out: [object]}
  body.items[].tasks[].tenant: {out: [string]}
  body.items[].tasks[].id: {out: [integer], required: true}
  body.items[].tasks[].version: {out: [integer], required: true}
  body.items[].tasks[].eventId: {out: [string], required: true}
  body.items[].tasks[].recipientId: {out: [string], required: true}
  body.items[].tasks[].copy: {out: [object]}
  body.items[].tasks[].copy.as: {out: [], values: [cc, bcc], required: true}
  body.items[].tasks[].copy.of: {out: [string], required: true}
  body.items[].tasks[].sensitive: {out: [], values: [true]}
  body.items[].tasks[].channel: {out: [], values: [email, sms], required: true}
  body.items[].tasks[].idempotencyKey: {out: [string], required: true}
  body.items[].tasks[].batch: {out: [string, "null"], required: true}
  body.items[].tasks[].priority: {out: [], values: [transactional, bulk], required: true}
  body.items[].tasks[].category: {out: [string], required: true}
  body.items[].tasks[].address: {out: [string, "null"], required: true}
  body.items[].tasks[].state: {out: [], values: *same3, required: true}
  body.items[].tasks[].reason: {out: [], values: *same4, required: true}
  body.items[].tasks[].attempts: {out: [integer], required: true}
  body.items[].tasks[].nextAt: {out: [string, "null"], required: true}
  body.items[].tasks[].possibleDuplicate: {out: [boolean], required: true}
  body.items[].tasks[].redirected: {out: [boolean], required: true}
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
  body.refusals[].tenant: {out: [string]}
  body.refusals[].at: {out: [string], required: true}
  body.refusals[].status: {out: [], values: [invalid, conflict], required: true}
  body.refusals[].description: {out: [string], required: true}
  body.ignored: {out: [array], required: true}
  body.ignored[]: {out: [object]}
  body.ignored[].tenant: {out: [string]}
  body.ignored[].source: {out: [string], required: true}
  body.ignored[].eventId: {out: [string], required: true}
  body.ignored[].type: {out: [string], required: true}
  body.ignored[].orderId: {out: [string], required: true}
  body.ignored[].cause: {out: [string], required: true}
  body.ignored[].description: {out: [string], required: true}
  body.ignored[].at: {out: [string], required: true}
GET /v1/search default: *same2
GET /v1/failures:
  route: {needsKey: true, scopes: [read, support, admin]}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query channel: {in: [], values: [email, sms]}
  query skipped: {in: [], values: ["true", "false"]}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/failures 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.snapshotAt: {out: [string], required: true}
  body.total: {out: [integer], required: true}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].channel: {out: [], values: [email, sms], required: true}
  body.items[].state: {out: [], values: *same3, required: true}
  body.items[].reason: {out: [], values: *same4, required: true}
  body.items[].description: {out: [string], required: true}
  body.items[].open: {out: [boolean], required: true}
  body.items[].count: {out: [integer], required: true}
  body.items[].advice: {out: [string], required: true}
  body.items[].newest: {out: [object, "null"], required: true}
  body.items[].newest.tenant: {out: [string]}
  body.items[].newest.taskId: {out: [integer], required: true}
  body.items[].newest.eventId: {out: [string], required: true}
  body.items[].newest.recipientId: {out: [string], required: true}
  body.items[].newest.at: {out: [string], required: true}
  body.items[].newest.code: {out: [string, "null"], required: true}
  body.items[].newest.detail: {out: [string, "null"], required: true}
  body.items[].tasksUrl: {out: [string], required: true}
GET /v1/failures default: *same2
GET /v1/deliverability:
  route: {needsKey: true, scopes: [read, support, admin]}
  query range: {in: [], values: [day, week, month], default: week}
  query by: {in: [], values: [provider, sender, template, domain], default: domain}
  query key: {in: [string], minLength: 1, maxLength: 320}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/deliverability 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.from: {out: [string], required: true}
  body.to: {out: [string], required: true}
  body.stepMs: {out: [number], required: true}
  body.catchingUp: {out: [boolean], required: true}
  body.thresholds: {out: [object], required: true}
  body.thresholds.complaintTarget: {out: [number], required: true}
  body.thresholds.complaintLimit: {out: [number], required: true}
  body.thresholds.bounceLimit: {out: [number], required: true}
  body.total: {out: [object], required: true}
  body.total.sent: {out: [integer], required: true}
  body.total.delivered: {out: [integer], required: true}
  body.total.handedOff: {out: [integer], required: true}
  body.total.unconfirmed: {out: [integer], required: true}
  body.total.hardBounces: {out: [integer], required: true}
  body.total.softBounces: {out: [integer], required: true}
  body.total.blocked: {out: [integer], required: true}
  body.total.complaints: {out: [integer], required: true}
  body.total.bounceRate: {out: [number, "null"], required: true}
  body.total.complaintRate: {out: [number, "null"], required: true}
  body.total.bounceStatus: {out: [], values: [too_few, ok, near_limit, over_limit], required: true}
  body.total.complaintStatus: {out: [], values: [too_few, ok, near_limit, over_limit, not_reported], required: true}
  body.points: {out: [array], required: true}
  body.points[]: {out: [object]}
  body.points[].sent: {out: [integer], required: true}
  body.points[].delivered: {out: [integer], required: true}
  body.points[].handedOff: {out: [integer], required: true}
  body.points[].unconfirmed: {out: [integer], required: true}
  body.points[].hardBounces: {out: [integer], required: true}
  body.points[].softBounces: {out: [integer], required: true}
  body.points[].blocked: {out: [integer], required: true}
  body.points[].complaints: {out: [integer], required: true}
  body.points[].bounceRate: {out: [number, "null"], required: true}
  body.points[].complaintRate: {out: [number, "null"], required: true}
  body.points[].bounceStatus: {out: [], values: [too_few, ok, near_limit, over_limit], required: true}
  body.points[].complaintStatus: {out: [], values: [too_few, ok, near_limit, over_limit, not_reported], required: true}
  body.points[].at: {out: [string], required: true}
  body.rows: {out: [array], required: true}
  body.rows[]: {out: [object]}
  body.rows[].sent: {out: [integer], required: true}
  body.rows[].delivered: {out: [integer], required: true}
  body.rows[].handedOff: {out: [integer], required: true}
  body.rows[].unconfirmed: {out: [integer], required: true}
  body.rows[].hardBounces: {out: [integer], required: true}
  body.rows[].softBounces: {out: [integer], required: true}
  body.rows[].blocked: {out: [integer], required: true}
  body.rows[].complaints: {out: [integer], required: true}
  body.rows[].bounceRate: {out: [number, "null"], required: true}
  body.rows[].complaintRate: {out: [number, "null"], required: true}
  body.rows[].bounceStatus: {out: [], values: [too_few, ok, near_limit, over_limit], required: true}
  body.rows[].complaintStatus: {out: [], values: [too_few, ok, near_limit, over_limit, not_reported], required: true}
  body.rows[].key: {out: [string], required: true}
  body.others: {out: [object], required: true}
  body.others.sent: {out: [integer], required: true}
  body.others.delivered: {out: [integer], required: true}
  body.others.handedOff: {out: [integer], required: true}
  body.others.unconfirmed: {out: [integer], required: true}
  body.others.hardBounces: {out: [integer], required: true}
  body.others.softBounces: {out: [integer], required: true}
  body.others.blocked: {out: [integer], required: true}
  body.others.complaints: {out: [integer], required: true}
GET /v1/deliverability default: *same2
GET /v1/outcomes:
  route: {needsKey: true, scopes: [read, support, admin]}
  query since: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/outcomes 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.since: {out: [string], required: true}
  body.catchingUp: {out: [boolean], required: true}
  body.channels: {out: [array], required: true}
  body.channels[]: {out: [object]}
  body.channels[].delivered: {out: [integer], required: true}
  body.channels[].handedOff: {out: [integer], required: true}
  body.channels[].unconfirmed: {out: [integer], required: true}
  body.channels[].channel: {out: [], values: [email, sms], required: true}
  body.channels[].failed: {out: [integer], required: true}
  body.channels[].skipped: {out: [integer], required: true}
GET /v1/outcomes default: *same2
POST /v1/events/{id}/recipients/{rid}/replay:
  route: {needsKey: true, scopes: [support, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  path rid: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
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
  body.checks[].name: {out: [], values: [not_repeated, closed, not_digested, version, not_erased, not_sensitive, sender, idempotency_key, template_revision, payload_hash, channel, address, consent, suppression, message, sms_policy, allow_list, duplicate], required: true}
  body.checks[].ok: {out: [boolean], required: true}
  body.checks[].refusal: {out: ["null"], values: [already_replayed, task_open, digested, stale_version, erased, sensitive, sender_not_allowed, content_removed, key_mismatch, revision_mismatch, hash_mismatch, channel_not_configured, no_address, invalid_address, opted_out, suppressed, render_failed, sms_policy, not_on_allow_list, may_have_arrived], required: true}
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
  body.message.replyTo: {out: [string]}
  body.message.headers: {out: [object]}
  body.message.headers.*: {out: [string]}
  body.message.displayHeaders: {out: [object]}
  body.message.displayHeaders.*: {out: [string]}
  body.message.attachments: {out: [array]}
  body.message.attachments[]: {out: [object]}
  body.message.attachments[].filename: {out: [string], required: true}
  body.message.attachments[].contentType: {out: [string], required: true}
  body.message.attachments[].sha256: {out: [string], required: true}
  body.message.attachments[].size: {out: [integer], required: true}
  body.message.attachments[].contentId: {out: [string]}
  body.message.encoding: {out: [], values: [gsm7, ucs2]}
  body.message.segments: {out: [integer]}
  body.task: {out: [object], required: true}
  body.task.tenant: {out: [string]}
  body.task.id: {out: [integer], required: true}
  body.task.version: {out: [integer], required: true}
  body.task.eventId: {out: [string], required: true}
  body.task.recipientId: {out: [string], required: true}
  body.task.copy: {out: [object]}
  body.task.copy.as: {out: [], values: [cc, bcc], required: true}
  body.task.copy.of: {out: [string], required: true}
  body.task.sensitive: {out: [], values: [true]}
  body.task.channel: {out: [], values: [email, sms], required: true}
  body.task.idempotencyKey: {out: [string], required: true}
  body.task.batch: {out: [string, "null"], required: true}
  body.task.priority: {out: [], values: [transactional, bulk], required: true}
  body.task.category: {out: [string], required: true}
  body.task.address: {out: [string, "null"], required: true}
  body.task.state: {out: [], values: *same3, required: true}
  body.task.reason: {out: [], values: *same4, required: true}
  body.task.attempts: {out: [integer], required: true}
  body.task.nextAt: {out: [string, "null"], required: true}
  body.task.possibleDuplicate: {out: [boolean], required: true}
  body.task.redirected: {out: [boolean], required: true}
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
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.as: {in: [], values: [sent, resend], required: true}
  body.attempt: {in: [integer], minimum: 1}
POST /v1/tasks/{id}/resolve 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.tenant: {out: [string]}
  body.id: {out: [integer], required: true}
  body.version: {out: [integer], required: true}
  body.eventId: {out: [string], required: true}
  body.recipientId: {out: [string], required: true}
  body.copy: {out: [object]}
  body.copy.as: {out: [], values: [cc, bcc], required: true}
  body.copy.of: {out: [string], required: true}
  body.sensitive: {out: [], values: [true]}
  body.channel: {out: [], values: [email, sms], required: true}
  body.idempotencyKey: {out: [string], required: true}
  body.batch: {out: [string, "null"], required: true}
  body.priority: {out: [], values: [transactional, bulk], required: true}
  body.category: {out: [string], required: true}
  body.address: {out: [string, "null"], required: true}
  body.state: {out: [], values: *same3, required: true}
  body.reason: {out: [], values: *same4, required: true}
  body.attempts: {out: [integer], required: true}
  body.nextAt: {out: [string, "null"], required: true}
  body.possibleDuplicate: {out: [boolean], required: true}
  body.redirected: {out: [boolean], required: true}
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
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.channel: {in: [], values: [email, sms]}
  body.taskReason: {in: [], values: *same4}
  body.cursor: {in: [string], pattern: "^\\d{1,15}$"}
POST /v1/redecide/preview 200: &same13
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
  body.groups[].from: {out: [], values: *same4, required: true}
  body.groups[].state: {out: [], values: *same3, required: true}
  body.groups[].to: {out: [], values: *same4, required: true}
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
  body.groups[].sample.message.replyTo: {out: [string]}
  body.groups[].sample.message.headers: {out: [object]}
  body.groups[].sample.message.headers.*: {out: [string]}
  body.groups[].sample.message.displayHeaders: {out: [object]}
  body.groups[].sample.message.displayHeaders.*: {out: [string]}
  body.groups[].sample.message.attachments: {out: [array]}
  body.groups[].sample.message.attachments[]: {out: [object]}
  body.groups[].sample.message.attachments[].filename: {out: [string], required: true}
  body.groups[].sample.message.attachments[].contentType: {out: [string], required: true}
  body.groups[].sample.message.attachments[].sha256: {out: [string], required: true}
  body.groups[].sample.message.attachments[].size: {out: [integer], required: true}
  body.groups[].sample.message.attachments[].contentId: {out: [string]}
  body.groups[].sample.message.encoding: {out: [], values: [gsm7, ucs2]}
  body.groups[].sample.message.segments: {out: [integer]}
  body.nextCursor: {out: [string, "null"], required: true}
POST /v1/redecide/preview default: *same2
POST /v1/redecide:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.channel: {in: [], values: [email, sms]}
  body.taskReason: {in: [], values: *same4}
  body.cursor: {in: [string], pattern: "^\\d{1,15}$"}
  body.token: {in: [string], required: true, pattern: "^\\d{1,15}\\.\\d{1,15}\\.[\\da-f]{16}$"}
  body.approvedBy: {in: [string], required: true, minLength: 1, maxLength: 500}
  body.reason: {in: [string], required: true, minLength: 1, maxLength: 500}
POST /v1/redecide 200: *same13
POST /v1/redecide default: *same2
GET /v1/tasks:
  route: {needsKey: true, scopes: [read, support, admin]}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query batch: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query recipient: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query address: {in: [string], minLength: 1, maxLength: 500}
  query providerId: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query channel: {in: [], values: [email, sms]}
  query state: {in: [], values: *same3}
  query reason: {in: [], values: *same4}
  query priority: {in: [], values: [transactional, bulk]}
  query stage: {in: [], values: [dispatch, confirm]}
  query outcome: {in: [], values: [failed, hard_bounce, soft_bounce, blocked, complaint]}
  query since: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
  query provider: {in: [string], minLength: 1, maxLength: 320}
  query sender: {in: [string], minLength: 1, maxLength: 320}
  query template: {in: [string], minLength: 1, maxLength: 320}
  query domain: {in: [string], minLength: 1, maxLength: 320}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/tasks 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].tenant: {out: [string]}
  body.items[].id: {out: [integer], required: true}
  body.items[].version: {out: [integer], required: true}
  body.items[].eventId: {out: [string], required: true}
  body.items[].recipientId: {out: [string], required: true}
  body.items[].copy: {out: [object]}
  body.items[].copy.as: {out: [], values: [cc, bcc], required: true}
  body.items[].copy.of: {out: [string], required: true}
  body.items[].sensitive: {out: [], values: [true]}
  body.items[].channel: {out: [], values: [email, sms], required: true}
  body.items[].idempotencyKey: {out: [string], required: true}
  body.items[].batch: {out: [string, "null"], required: true}
  body.items[].priority: {out: [], values: [transactional, bulk], required: true}
  body.items[].category: {out: [string], required: true}
  body.items[].address: {out: [string, "null"], required: true}
  body.items[].state: {out: [], values: *same3, required: true}
  body.items[].reason: {out: [], values: *same4, required: true}
  body.items[].attempts: {out: [integer], required: true}
  body.items[].nextAt: {out: [string, "null"], required: true}
  body.items[].possibleDuplicate: {out: [boolean], required: true}
  body.items[].redirected: {out: [boolean], required: true}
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
  header Counterfoil-Tenant: {in: [string]}
GET /v1/tasks/{id} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.tenant: {out: [string]}
  body.id: {out: [integer], required: true}
  body.version: {out: [integer], required: true}
  body.eventId: {out: [string], required: true}
  body.recipientId: {out: [string], required: true}
  body.copy: {out: [object]}
  body.copy.as: {out: [], values: [cc, bcc], required: true}
  body.copy.of: {out: [string], required: true}
  body.sensitive: {out: [], values: [true]}
  body.channel: {out: [], values: [email, sms], required: true}
  body.idempotencyKey: {out: [string], required: true}
  body.batch: {out: [string, "null"], required: true}
  body.priority: {out: [], values: [transactional, bulk], required: true}
  body.category: {out: [string], required: true}
  body.address: {out: [string, "null"], required: true}
  body.state: {out: [], values: *same3, required: true}
  body.reason: {out: [], values: *same4, required: true}
  body.attempts: {out: [integer], required: true}
  body.nextAt: {out: [string, "null"], required: true}
  body.possibleDuplicate: {out: [boolean], required: true}
  body.redirected: {out: [boolean], required: true}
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
  body.attemptLog[].reason: {out: [], values: *same4, required: true}
  body.attemptLog[].providerId: {out: [string, "null"], required: true}
  body.attemptLog[].acceptedAt: {out: [string, "null"], required: true}
  body.attemptLog[].lastReportAt: {out: [string, "null"], required: true}
  body.attemptLog[].checks: {out: [integer], required: true}
  body.history: {out: [array], required: true}
  body.history[]: {out: [object]}
  body.history[].version: {out: [integer], required: true}
  body.history[].at: {out: [string], required: true}
  body.history[].state: {out: [], values: *same3, required: true}
  body.history[].reason: {out: [], values: *same4, required: true}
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
  body.message.replyTo: {out: [string]}
  body.message.headers: {out: [object]}
  body.message.headers.*: {out: [string]}
  body.message.displayHeaders: {out: [object]}
  body.message.displayHeaders.*: {out: [string]}
  body.message.attachments: {out: [array]}
  body.message.attachments[]: {out: [object]}
  body.message.attachments[].filename: {out: [string], required: true}
  body.message.attachments[].contentType: {out: [string], required: true}
  body.message.attachments[].sha256: {out: [string], required: true}
  body.message.attachments[].size: {out: [integer], required: true}
  body.message.attachments[].contentId: {out: [string]}
  body.message.encoding: {out: [], values: [gsm7, ucs2]}
  body.message.segments: {out: [integer]}
GET /v1/tasks/{id} default: *same2
GET /v1/tasks/counts: *same14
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
  body.reasons[].state: {out: [], values: *same3, required: true}
  body.reasons[].reason: {out: [], values: *same4, required: true}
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
  query state: {in: [], values: *same3}
  query reason: {in: [], values: *same4}
  query priority: {in: [], values: [transactional, bulk]}
  query stage: {in: [], values: [dispatch, confirm]}
  query outcome: {in: [], values: [failed, hard_bounce, soft_bounce, blocked, complaint]}
  query since: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
  query provider: {in: [string], minLength: 1, maxLength: 320}
  query sender: {in: [string], minLength: 1, maxLength: 320}
  query template: {in: [string], minLength: 1, maxLength: 320}
  query domain: {in: [string], minLength: 1, maxLength: 320}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/tasks/export default: *same2
GET /v1/defaults: &same30
  route: {needsKey: true, scopes: [ingest, read, support, admin]}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/defaults 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.region: {out: [string, "null"], required: true}
  body.streams: {out: [array], required: true}
  body.streams[]: {out: [string]}
  body.stripeReceiptsFor: {out: ["null"], values: [payments, invoices], required: true}
  body.hasShopify: {out: [boolean], required: true}
  body.woocommercePrefixes: {out: [array], required: true}
  body.woocommercePrefixes[]: {out: [string]}
GET /v1/defaults default: *same2
PUT /v1/recipients/{id}:
  route: {needsKey: true, scopes: [ingest, support, admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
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
PUT /v1/recipients/{id} 200:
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
GET /v1/recipients/{id}: &same27
  route: {needsKey: true, scopes: [read, support, admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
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
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.email: {in: [boolean]}
  body.sms: {in: [boolean]}
  body.categories: {in: [object]}
  body.categories.*: {in: [boolean]}
PATCH /v1/recipients/{id}/preferences 200:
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
  body.warnings: {out: [array]}
  body.warnings[]: {out: [string]}
PATCH /v1/recipients/{id}/preferences default: *same2
POST /v1/recipients/bulk:
  route: {needsKey: true, scopes: [ingest, admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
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
POST /v1/recipients/bulk 200: &same16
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
  header Counterfoil-Tenant: {in: [string]}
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
  body.tasks[].tenant: {out: [string]}
  body.tasks[].id: {out: [integer], required: true}
  body.tasks[].version: {out: [integer], required: true}
  body.tasks[].eventId: {out: [string], required: true}
  body.tasks[].recipientId: {out: [string], required: true}
  body.tasks[].copy: {out: [object]}
  body.tasks[].copy.as: {out: [], values: [cc, bcc], required: true}
  body.tasks[].copy.of: {out: [string], required: true}
  body.tasks[].sensitive: {out: [], values: [true]}
  body.tasks[].channel: {out: [], values: [email, sms], required: true}
  body.tasks[].idempotencyKey: {out: [string], required: true}
  body.tasks[].batch: {out: [string, "null"], required: true}
  body.tasks[].priority: {out: [], values: [transactional, bulk], required: true}
  body.tasks[].category: {out: [string], required: true}
  body.tasks[].address: {out: [string, "null"], required: true}
  body.tasks[].state: {out: [], values: *same3, required: true}
  body.tasks[].reason: {out: [], values: *same4, required: true}
  body.tasks[].attempts: {out: [integer], required: true}
  body.tasks[].nextAt: {out: [string, "null"], required: true}
  body.tasks[].possibleDuplicate: {out: [boolean], required: true}
  body.tasks[].redirected: {out: [boolean], required: true}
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
  body.tasks[].attemptLog[].reason: {out: [], values: *same4, required: true}
  body.tasks[].attemptLog[].providerId: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].acceptedAt: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].lastReportAt: {out: [string, "null"], required: true}
  body.tasks[].attemptLog[].checks: {out: [integer], required: true}
  body.tasks[].history: {out: [array], required: true}
  body.tasks[].history[]: {out: [object]}
  body.tasks[].history[].version: {out: [integer], required: true}
  body.tasks[].history[].at: {out: [string], required: true}
  body.tasks[].history[].state: {out: [], values: *same3, required: true}
  body.tasks[].history[].reason: {out: [], values: *same4, required: true}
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
  body.tasks[].message.replyTo: {out: [string]}
  body.tasks[].message.headers: {out: [object]}
  body.tasks[].message.headers.*: {out: [string]}
  body.tasks[].message.displayHeaders: {out: [object]}
  body.tasks[].message.displayHeaders.*: {out: [string]}
  body.tasks[].message.attachments: {out: [array]}
  body.tasks[].message.attachments[]: {out: [object]}
  body.tasks[].message.attachments[].filename: {out: [string], required: true}
  body.tasks[].message.attachments[].contentType: {out: [string], required: true}
  body.tasks[].message.attachments[].sha256: {out: [string], required: true}
  body.tasks[].message.attachments[].size: {out: [integer], required: true}
  body.tasks[].message.attachments[].contentId: {out: [string]}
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
  body.replacedMessages[].message.replyTo: {out: [string]}
  body.replacedMessages[].message.headers: {out: [object]}
  body.replacedMessages[].message.headers.*: {out: [string]}
  body.replacedMessages[].message.displayHeaders: {out: [object]}
  body.replacedMessages[].message.displayHeaders.*: {out: [string]}
  body.replacedMessages[].message.attachments: {out: [array]}
  body.replacedMessages[].message.attachments[]: {out: [object]}
  body.replacedMessages[].message.attachments[].filename: {out: [string], required: true}
  body.replacedMessages[].message.attachments[].contentType: {out: [string], required: true}
  body.replacedMessages[].message.attachments[].sha256: {out: [string], required: true}
  body.replacedMessages[].message.attachments[].size: {out: [integer], required: true}
  body.replacedMessages[].message.attachments[].contentId: {out: [string]}
  body.replacedMessages[].message.encoding: {out: [], values: [gsm7, ucs2]}
  body.replacedMessages[].message.segments: {out: [integer]}
  body.keptOrders: {out: [array], required: true}
  body.keptOrders[]: {out: [object]}
  body.keptOrders[].source: {out: [string], required: true}
  body.keptOrders[].orderId: {out: [string], required: true}
  body.keptOrders[].buyer: {out: [object], required: true}
  body.keptOrders[].data: {out: [object], required: true}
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
  body.suppressions[].tenant: {out: [string, "null"], required: true}
  body.audit: {out: [array], required: true}
  body.audit[]: {out: [object]}
  body.audit[].id: {out: [integer], required: true}
  body.audit[].at: {out: [string], required: true}
  body.audit[].tenant: {out: [string, "null"], required: true}
  body.audit[].action: {out: [string], required: true}
  body.audit[].keyName: {out: [string], required: true}
  body.audit[].person: {out: [string, "null"], required: true}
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
  header Counterfoil-Tenant: {in: [string]}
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
  header Counterfoil-Tenant: {in: [string]}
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
  body.items[].tenant: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/suppressions default: *same2
POST /v1/suppressions:
  route: {needsKey: true, scopes: [support, admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.channel: {in: [], values: [email, sms], required: true}
  body.address: {in: [string], required: true, minLength: 1, maxLength: 500}
  body.reason: {in: [string], default: manual, minLength: 1, maxLength: 500}
  body.note: {in: [string], minLength: 1, maxLength: 500}
  body.stream: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.expiresAt: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
POST /v1/suppressions 200: &same15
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
  body.tenant: {out: [string, "null"], required: true}
POST /v1/suppressions 201: *same15
POST /v1/suppressions default: *same2
DELETE /v1/suppressions:
  route: {needsKey: true, scopes: [support, admin]}
  query approvedBy: {in: [string], minLength: 1, maxLength: 500}
  query reason: {in: [string], minLength: 1, maxLength: 500}
  query channel: {in: [], values: [email, sms]}
  query address: {in: [string], minLength: 1, maxLength: 500}
  query only: {in: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce]}
  query stream: {in: [string], maxLength: 200}
  query retryProviders: {in: [boolean]}
  header Counterfoil-Tenant: {in: [string]}
DELETE /v1/suppressions 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.lifted: {out: [array], required: true}
  body.lifted[]: {out: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce]}
  body.providers: {out: [array], required: true}
  body.providers[]: {out: [object]}
  body.providers[].provider: {out: [string], required: true}
  body.providers[].status: {out: [], values: [lifted, not_lifted], required: true}
  body.providers[].message: {out: [string], required: true}
  body.stillShared: {out: [array]}
  body.stillShared[]: {out: [], values: [complaint, opted_out, hard_bounce, manual, provider_list, soft_bounce]}
DELETE /v1/suppressions default: *same2
POST /v1/suppressions/bulk:
  route: {needsKey: true, scopes: [support, admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true}
  body.suppressions: {in: [array], required: true, maxItems: 1000}
  body.suppressions[]: {in: [object], closed: true}
  body.suppressions[].channel: {in: [], values: [email, sms], required: true}
  body.suppressions[].address: {in: [string], required: true, minLength: 1, maxLength: 500}
  body.suppressions[].reason: {in: [string], default: manual, minLength: 1, maxLength: 500}
  body.suppressions[].note: {in: [string], minLength: 1, maxLength: 500}
  body.suppressions[].stream: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.suppressions[].expiresAt: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$", format: date-time}
POST /v1/suppressions/bulk 200: *same16
POST /v1/suppressions/bulk default: *same2
GET /v1/templates: &same28
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/templates 200:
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
  body.items[].inherited: {out: [boolean], required: true}
  body.items[].category: {out: [string], required: true}
  body.items[].channels: {out: [array], required: true}
  body.items[].channels[]: {out: [], values: [email, sms]}
  body.items[].locales: {out: [array], required: true}
  body.items[].locales[]: {out: [string]}
  body.items[].smsFallback: {out: [boolean], required: true}
  body.items[].failing: {out: [boolean], required: true}
  body.items[].failedTasks: {out: [integer], required: true}
  body.items[].conflict: {out: [boolean], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/templates default: *same2
GET /v1/templates/{type}:
  route: {needsKey: true, scopes: [read, support, admin]}
  query revision: {in: [integer], minimum: 1, maximum: 2147483647}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/templates/{type} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.type: {out: [string], required: true}
  body.revision: {out: [integer], required: true}
  body.source: {out: [], values: [built_in, folder, api, rollback], required: true}
  body.createdAt: {out: [string], required: true}
  body.createdBy: {out: [string, "null"], required: true}
  body.restoredFrom: {out: [integer, "null"], required: true}
  body.inherited: {out: [boolean], required: true}
  body.category: {out: [string], required: true}
  body.channels: {out: [array], required: true}
  body.channels[]: {out: [], values: [email, sms]}
  body.locales: {out: [array], required: true}
  body.locales[]: {out: [string]}
  body.smsFallback: {out: [boolean], required: true}
  body.definition: {out: [object], required: true}
  body.sample: {out: [object], required: true}
  body.sample.data: {out: [object]}
  body.sample.earlier: {out: [array]}
  body.sample.earlier[]: {out: [object]}
  body.sample.earlier[].id: {out: [string]}
  body.sample.earlier[].occurredAt: {out: [string]}
  body.sample.earlier[].data: {out: [object]}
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
  body.sample.brand.legal: {out: [string]}
  body.sample.links: {out: [object]}
  body.sample.links.unsubscribe: {out: [string]}
  body.sample.links.preferences: {out: [string]}
  body.sample.timeZone: {out: [string]}
  body.samples: {out: [object], required: true}
  body.samples.*: {out: [object]}
  body.samples.*.data: {out: [object]}
  body.samples.*.earlier: {out: [array]}
  body.samples.*.earlier[]: {out: [object]}
  body.samples.*.earlier[].id: {out: [string]}
  body.samples.*.earlier[].occurredAt: {out: [string]}
  body.samples.*.earlier[].data: {out: [object]}
  body.samples.*.recipient: {out: [object]}
  body.samples.*.recipient.id: {out: [string]}
  body.samples.*.recipient.name: {out: [string]}
  body.samples.*.recipient.email: {out: [string]}
  body.samples.*.recipient.phone: {out: [string]}
  body.samples.*.recipient.data: {out: [object]}
  body.samples.*.event: {out: [object]}
  body.samples.*.event.id: {out: [string]}
  body.samples.*.event.occurredAt: {out: [string]}
  body.samples.*.brand: {out: [object]}
  body.samples.*.brand.name: {out: [string]}
  body.samples.*.brand.logoUrl: {out: [string]}
  body.samples.*.brand.color: {out: [string]}
  body.samples.*.brand.supportEmail: {out: [string]}
  body.samples.*.brand.legal: {out: [string]}
  body.samples.*.links: {out: [object]}
  body.samples.*.links.unsubscribe: {out: [string]}
  body.samples.*.links.preferences: {out: [string]}
  body.samples.*.timeZone: {out: [string]}
  body.edited: {out: [boolean], required: true}
  body.conflict: {out: [object, "null"], required: true}
  body.conflict.foundAt: {out: [string], required: true}
  body.conflict.definition: {out: [object], required: true}
GET /v1/templates/{type} default: *same2
PUT /v1/templates/{type}:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  query check: {in: [string]}
  query ifRevision: {in: [integer], minimum: 0, maximum: 2147483647}
  query fromFiles: {in: [string]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.email: {in: [object], closed: true}
  body.email.subject: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.email.text: {in: [string], minLength: 1, maxLength: 200000}
  body.email.html: {in: [string], minLength: 1, maxLength: 200000}
  body.sms: {in: [object], closed: true}
  body.sms.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.sms.fallback: {in: [boolean]}
  body.category: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body.digest: {in: [object], closed: true}
  body.digest.window: {in: [string], required: true}
  body.digest.maxEvents: {in: [integer], minimum: 1, maximum: 1000}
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
  body.schema: {in: [object]}
  body.samples: {in: [object]}
  body.samples.*: {in: [object], closed: true}
  body.samples.*.data: {in: [object]}
  body.samples.*.earlier: {in: [array], maxItems: 100}
  body.samples.*.earlier[]: {in: [object], closed: true}
  body.samples.*.earlier[].id: {in: [string]}
  body.samples.*.earlier[].occurredAt: {in: [string]}
  body.samples.*.earlier[].data: {in: [object]}
  body.samples.*.recipient: {in: [object], closed: true}
  body.samples.*.recipient.id: {in: [string]}
  body.samples.*.recipient.name: {in: [string]}
  body.samples.*.recipient.email: {in: [string]}
  body.samples.*.recipient.phone: {in: [string]}
  body.samples.*.recipient.data: {in: [object]}
  body.samples.*.event: {in: [object], closed: true}
  body.samples.*.event.id: {in: [string]}
  body.samples.*.event.occurredAt: {in: [string]}
  body.samples.*.brand: {in: [object], closed: true}
  body.samples.*.brand.name: {in: [string]}
  body.samples.*.brand.logoUrl: {in: [string]}
  body.samples.*.brand.color: {in: [string]}
  body.samples.*.brand.supportEmail: {in: [string]}
  body.samples.*.brand.legal: {in: [string]}
  body.samples.*.links: {in: [object], closed: true}
  body.samples.*.links.unsubscribe: {in: [string]}
  body.samples.*.links.preferences: {in: [string]}
  body.samples.*.timeZone: {in: [string]}
PUT /v1/templates/{type} 200: &same17
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.type: {out: [string], required: true}
  body.revision: {out: [integer], required: true}
  body.created: {out: [boolean], required: true}
  body.warnings: {out: [array]}
  body.warnings[]: {out: [string]}
PUT /v1/templates/{type} default: *same2
GET /v1/templates/{type}/revisions:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/templates/{type}/revisions 200:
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
  body.items[].inherited: {out: [boolean], required: true}
  body.items[].category: {out: [string], required: true}
  body.items[].channels: {out: [array], required: true}
  body.items[].channels[]: {out: [], values: [email, sms]}
  body.items[].locales: {out: [array], required: true}
  body.items[].locales[]: {out: [string]}
  body.items[].smsFallback: {out: [boolean], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/templates/{type}/revisions default: *same2
POST /v1/templates/{type}/preview:
  route: {needsKey: true, scopes: [read, support, admin], mediaTypes: [application/json]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.revision: {in: [integer], minimum: 1, maximum: 2147483647}
  body.definition: {in: [object], closed: true}
  body.definition.email: {in: [object], closed: true}
  body.definition.email.subject: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.email.text: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.email.html: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.sms: {in: [object], closed: true}
  body.definition.sms.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.sms.fallback: {in: [boolean]}
  body.definition.category: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body.definition.digest: {in: [object], closed: true}
  body.definition.digest.window: {in: [string], required: true}
  body.definition.digest.maxEvents: {in: [integer], minimum: 1, maximum: 1000}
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
  body.definition.schema: {in: [object]}
  body.definition.samples: {in: [object]}
  body.definition.samples.*: {in: [object], closed: true}
  body.definition.samples.*.data: {in: [object]}
  body.definition.samples.*.earlier: {in: [array], maxItems: 100}
  body.definition.samples.*.earlier[]: {in: [object], closed: true}
  body.definition.samples.*.earlier[].id: {in: [string]}
  body.definition.samples.*.earlier[].occurredAt: {in: [string]}
  body.definition.samples.*.earlier[].data: {in: [object]}
  body.definition.samples.*.recipient: {in: [object], closed: true}
  body.definition.samples.*.recipient.id: {in: [string]}
  body.definition.samples.*.recipient.name: {in: [string]}
  body.definition.samples.*.recipient.email: {in: [string]}
  body.definition.samples.*.recipient.phone: {in: [string]}
  body.definition.samples.*.recipient.data: {in: [object]}
  body.definition.samples.*.event: {in: [object], closed: true}
  body.definition.samples.*.event.id: {in: [string]}
  body.definition.samples.*.event.occurredAt: {in: [string]}
  body.definition.samples.*.brand: {in: [object], closed: true}
  body.definition.samples.*.brand.name: {in: [string]}
  body.definition.samples.*.brand.logoUrl: {in: [string]}
  body.definition.samples.*.brand.color: {in: [string]}
  body.definition.samples.*.brand.supportEmail: {in: [string]}
  body.definition.samples.*.brand.legal: {in: [string]}
  body.definition.samples.*.links: {in: [object], closed: true}
  body.definition.samples.*.links.unsubscribe: {in: [string]}
  body.definition.samples.*.links.preferences: {in: [string]}
  body.definition.samples.*.timeZone: {in: [string]}
  body.sample: {in: [object], closed: true}
  body.sample.data: {in: [object]}
  body.sample.earlier: {in: [array], maxItems: 100}
  body.sample.earlier[]: {in: [object], closed: true}
  body.sample.earlier[].id: {in: [string]}
  body.sample.earlier[].occurredAt: {in: [string]}
  body.sample.earlier[].data: {in: [object]}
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
  body.sample.brand.legal: {in: [string]}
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
  body.problems[].field: {out: [string]}
  body.problems[].line: {out: [integer]}
  body.revision: {out: [integer, "null"], required: true}
  body.locales: {out: [array], required: true}
  body.locales[]: {out: [string]}
POST /v1/templates/{type}/preview default: *same2
POST /v1/templates/{type}/rollback:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  query check: {in: [string]}
  query ifRevision: {in: [integer], minimum: 0, maximum: 2147483647}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
  body.revision: {in: [integer], required: true, minimum: 1, maximum: 2147483647}
POST /v1/templates/{type}/rollback 200: *same17
POST /v1/templates/{type}/rollback default: *same2
POST /v1/templates/{type}/inspect:
  route: {needsKey: true, scopes: [read, support, admin], mediaTypes: [application/json]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.revision: {in: [integer], minimum: 1, maximum: 2147483647}
  body.definition: {in: [object]}
POST /v1/templates/{type}/inspect 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.problems: {out: [array], required: true}
  body.problems[]: {out: [object]}
  body.problems[].severity: {out: [], values: [error, warning], required: true}
  body.problems[].reason: {out: [], values: &same18 [invalid, missing_variable, render_failed, message_too_large, invalid_data, unknown_name, needs_default, needs_category], required: true}
  body.problems[].message: {out: [string], required: true}
  body.problems[].field: {out: [string], required: true}
  body.problems[].line: {out: [integer]}
  body.problems[].part: {out: [], values: [email.subject, email.text, email.html, sms.text]}
  body.problems[].sample: {out: [string]}
  body.problems[].locales: {out: [array]}
  body.problems[].locales[]: {out: [string]}
  body.variables: {out: [array], required: true}
  body.variables[]: {out: [object]}
  body.variables[].name: {out: [string], required: true}
  body.variables[].type: {out: [], values: [string, number, boolean, object, array, unknown], required: true}
  body.variables[].required: {out: [boolean], required: true}
  body.variables[].description: {out: [string]}
  body.formats: {out: [array], required: true}
  body.formats[]: {out: [string]}
  body.locales: {out: [array], required: true}
  body.locales[]: {out: [string]}
  body.phrases: {out: [array], required: true}
  body.phrases[]: {out: [object]}
  body.phrases[].name: {out: [string], required: true}
  body.phrases[].texts: {out: [object], required: true}
  body.phrases[].texts.*: {out: [string]}
  body.phrases[].missing: {out: [array], required: true}
  body.phrases[].missing[]: {out: [string]}
POST /v1/templates/{type}/inspect default: *same2
POST /v1/templates/{type}/backtest:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.revision: {in: [integer], minimum: 1, maximum: 2147483647}
  body.definition: {in: [object], closed: true}
  body.definition.email: {in: [object], closed: true}
  body.definition.email.subject: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.email.text: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.email.html: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.sms: {in: [object], closed: true}
  body.definition.sms.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.sms.fallback: {in: [boolean]}
  body.definition.category: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body.definition.digest: {in: [object], closed: true}
  body.definition.digest.window: {in: [string], required: true}
  body.definition.digest.maxEvents: {in: [integer], minimum: 1, maximum: 1000}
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
  body.definition.schema: {in: [object]}
  body.definition.samples: {in: [object]}
  body.definition.samples.*: {in: [object], closed: true}
  body.definition.samples.*.data: {in: [object]}
  body.definition.samples.*.earlier: {in: [array], maxItems: 100}
  body.definition.samples.*.earlier[]: {in: [object], closed: true}
  body.definition.samples.*.earlier[].id: {in: [string]}
  body.definition.samples.*.earlier[].occurredAt: {in: [string]}
  body.definition.samples.*.earlier[].data: {in: [object]}
  body.definition.samples.*.recipient: {in: [object], closed: true}
  body.definition.samples.*.recipient.id: {in: [string]}
  body.definition.samples.*.recipient.name: {in: [string]}
  body.definition.samples.*.recipient.email: {in: [string]}
  body.definition.samples.*.recipient.phone: {in: [string]}
  body.definition.samples.*.recipient.data: {in: [object]}
  body.definition.samples.*.event: {in: [object], closed: true}
  body.definition.samples.*.event.id: {in: [string]}
  body.definition.samples.*.event.occurredAt: {in: [string]}
  body.definition.samples.*.brand: {in: [object], closed: true}
  body.definition.samples.*.brand.name: {in: [string]}
  body.definition.samples.*.brand.logoUrl: {in: [string]}
  body.definition.samples.*.brand.color: {in: [string]}
  body.definition.samples.*.brand.supportEmail: {in: [string]}
  body.definition.samples.*.brand.legal: {in: [string]}
  body.definition.samples.*.links: {in: [object], closed: true}
  body.definition.samples.*.links.unsubscribe: {in: [string]}
  body.definition.samples.*.links.preferences: {in: [string]}
  body.definition.samples.*.timeZone: {in: [string]}
  body.limit: {in: [integer], minimum: 1, maximum: 10000}
POST /v1/templates/{type}/backtest 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.ok: {out: [boolean], required: true}
  body.comparedWith: {out: [integer, "null"], required: true}
  body.warnings: {out: [array]}
  body.warnings[]: {out: [string]}
  body.tried: {out: [integer], required: true}
  body.failed: {out: [integer], required: true}
  body.changed: {out: [integer], required: true}
  body.skipped: {out: [integer], required: true}
  body.complete: {out: [boolean], required: true}
  body.failures: {out: [array], required: true}
  body.failures[]: {out: [object]}
  body.failures[].severity: {out: [], values: [error, warning], required: true}
  body.failures[].reason: {out: [], values: *same18, required: true}
  body.failures[].message: {out: [string], required: true}
  body.failures[].field: {out: [string], required: true}
  body.failures[].line: {out: [integer]}
  body.failures[].part: {out: [], values: [email.subject, email.text, email.html, sms.text]}
  body.failures[].sample: {out: [string]}
  body.failures[].locales: {out: [array]}
  body.failures[].locales[]: {out: [string]}
  body.failures[].count: {out: [integer], required: true}
  body.failures[].eventIds: {out: [array], required: true}
  body.failures[].eventIds[]: {out: [string]}
  body.failures[].failsAlready: {out: [boolean], required: true}
  body.differences: {out: [array], required: true}
  body.differences[]: {out: [object]}
  body.differences[].eventId: {out: [string], required: true}
  body.differences[].recipientId: {out: [string], required: true}
  body.differences[].locale: {out: [string], required: true}
  body.differences[].parts: {out: [array], required: true}
  body.differences[].parts[]: {out: [object]}
  body.differences[].parts[].part: {out: [], values: [email.subject, email.text, email.html, sms.text], required: true}
  body.differences[].parts[].before: {out: [string, "null"], required: true}
  body.differences[].parts[].after: {out: [string, "null"], required: true}
  body.problems: {out: [array], required: true}
  body.problems[]: {out: [object]}
  body.problems[].severity: {out: [], values: [error, warning], required: true}
  body.problems[].reason: {out: [], values: *same18, required: true}
  body.problems[].message: {out: [string], required: true}
  body.problems[].field: {out: [string], required: true}
  body.problems[].line: {out: [integer]}
  body.problems[].part: {out: [], values: [email.subject, email.text, email.html, sms.text]}
  body.problems[].sample: {out: [string]}
  body.problems[].locales: {out: [array]}
  body.problems[].locales[]: {out: [string]}
POST /v1/templates/{type}/backtest default: *same2
POST /v1/templates/{type}/test:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.email: {in: [string], minLength: 1, maxLength: 320}
  body.phone: {in: [string], minLength: 1, maxLength: 64}
  body.revision: {in: [integer], minimum: 1, maximum: 2147483647}
  body.definition: {in: [object], closed: true}
  body.definition.email: {in: [object], closed: true}
  body.definition.email.subject: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.email.text: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.email.html: {in: [string], minLength: 1, maxLength: 200000}
  body.definition.sms: {in: [object], closed: true}
  body.definition.sms.text: {in: [string], required: true, minLength: 1, maxLength: 200000}
  body.definition.sms.fallback: {in: [boolean]}
  body.definition.category: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body.definition.digest: {in: [object], closed: true}
  body.definition.digest.window: {in: [string], required: true}
  body.definition.digest.maxEvents: {in: [integer], minimum: 1, maximum: 1000}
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
  body.definition.schema: {in: [object]}
  body.definition.samples: {in: [object]}
  body.definition.samples.*: {in: [object], closed: true}
  body.definition.samples.*.data: {in: [object]}
  body.definition.samples.*.earlier: {in: [array], maxItems: 100}
  body.definition.samples.*.earlier[]: {in: [object], closed: true}
  body.definition.samples.*.earlier[].id: {in: [string]}
  body.definition.samples.*.earlier[].occurredAt: {in: [string]}
  body.definition.samples.*.earlier[].data: {in: [object]}
  body.definition.samples.*.recipient: {in: [object], closed: true}
  body.definition.samples.*.recipient.id: {in: [string]}
  body.definition.samples.*.recipient.name: {in: [string]}
  body.definition.samples.*.recipient.email: {in: [string]}
  body.definition.samples.*.recipient.phone: {in: [string]}
  body.definition.samples.*.recipient.data: {in: [object]}
  body.definition.samples.*.event: {in: [object], closed: true}
  body.definition.samples.*.event.id: {in: [string]}
  body.definition.samples.*.event.occurredAt: {in: [string]}
  body.definition.samples.*.brand: {in: [object], closed: true}
  body.definition.samples.*.brand.name: {in: [string]}
  body.definition.samples.*.brand.logoUrl: {in: [string]}
  body.definition.samples.*.brand.color: {in: [string]}
  body.definition.samples.*.brand.supportEmail: {in: [string]}
  body.definition.samples.*.brand.legal: {in: [string]}
  body.definition.samples.*.links: {in: [object], closed: true}
  body.definition.samples.*.links.unsubscribe: {in: [string]}
  body.definition.samples.*.links.preferences: {in: [string]}
  body.definition.samples.*.timeZone: {in: [string]}
  body.sample: {in: [object], closed: true}
  body.sample.data: {in: [object]}
  body.sample.earlier: {in: [array], maxItems: 100}
  body.sample.earlier[]: {in: [object], closed: true}
  body.sample.earlier[].id: {in: [string]}
  body.sample.earlier[].occurredAt: {in: [string]}
  body.sample.earlier[].data: {in: [object]}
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
  body.sample.brand.legal: {in: [string]}
  body.sample.links: {in: [object], closed: true}
  body.sample.links.unsubscribe: {in: [string]}
  body.sample.links.preferences: {in: [string]}
  body.sample.timeZone: {in: [string]}
  body.locale: {in: [string], maxLength: 64}
POST /v1/templates/{type}/test 202:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.eventId: {out: [string], required: true}
  body.recipientId: {out: [string], required: true}
  body.channels: {out: [array], required: true}
  body.channels[]: {out: [], values: [email, sms]}
POST /v1/templates/{type}/test default: *same2
GET /v1/templates/{type}/diff:
  route: {needsKey: true, scopes: [read, support, admin]}
  query from: {in: [integer], required: true, minimum: 1, maximum: 2147483647}
  query to: {in: [integer], minimum: 1, maximum: 2147483647}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/templates/{type}/diff 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.from: {out: [integer], required: true}
  body.to: {out: [integer], required: true}
  body.changes: {out: [array], required: true}
  body.changes[]: {out: [object]}
  body.changes[].field: {out: [string], required: true}
  body.changes[].before: {out: [string, "null"], required: true}
  body.changes[].after: {out: [string, "null"], required: true}
GET /v1/templates/{type}/diff default: *same2
GET /v1/templates/{type}/failures: &same19
  route: {needsKey: true, scopes: [read, support, admin]}
  path type: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/templates/{type}/failures 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.total: {out: [integer], required: true}
  body.atLeast: {out: [boolean], required: true}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].revision: {out: [integer, "null"], required: true}
  body.items[].reason: {out: [], values: *same4, required: true}
  body.items[].count: {out: [integer], required: true}
  body.items[].lastAt: {out: [string], required: true}
GET /v1/templates/{type}/failures default: *same2
GET /v1/starters: *same14
GET /v1/starters 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].type: {out: [string], required: true}
  body.items[].description: {out: [string, "null"], required: true}
  body.items[].category: {out: [string], required: true}
  body.items[].channels: {out: [array], required: true}
  body.items[].channels[]: {out: [], values: [email, sms]}
  body.items[].locales: {out: [array], required: true}
  body.items[].locales[]: {out: [string]}
  body.items[].added: {out: [boolean], required: true}
  body.items[].needs: {out: [string, "null"], required: true}
GET /v1/starters default: *same2
GET /v1/starters/{type}: *same19
GET /v1/starters/{type} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.type: {out: [string], required: true}
  body.description: {out: [string, "null"], required: true}
  body.category: {out: [string], required: true}
  body.channels: {out: [array], required: true}
  body.channels[]: {out: [], values: [email, sms]}
  body.locales: {out: [array], required: true}
  body.locales[]: {out: [string]}
  body.added: {out: [boolean], required: true}
  body.needs: {out: [string, "null"], required: true}
  body.definition: {out: [object], required: true}
GET /v1/starters/{type} default: *same2
GET /v1/rollout:
  route: {needsKey: true, scopes: [read, support, admin]}
GET /v1/rollout 200: &same20
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.mode: {out: [], values: [shadow, partial, live], required: true}
  body.summary: {out: [string], required: true}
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
  body.ifPercent: {in: [number, "null"]}
  body.dryRun: {in: [boolean]}
PUT /v1/rollout/rules 200: *same20
PUT /v1/rollout/rules default: *same2
DELETE /v1/rollout/rules:
  route: {needsKey: true, scopes: [admin]}
  query approvedBy: {in: [string], minLength: 1, maxLength: 500}
  query reason: {in: [string], minLength: 1, maxLength: 500}
  query channel: {in: [], values: [email, sms]}
  query type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query templateRevision: {in: [integer], minimum: 1, maximum: 2147483647}
  query dryRun: {in: [string]}
DELETE /v1/rollout/rules 200: *same20
DELETE /v1/rollout/rules default: *same2
POST /v1/rollout/shadow: &same21
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.approvedBy: {in: [string], minLength: 1, maxLength: 500}
  body.reason: {in: [string], minLength: 1, maxLength: 500}
POST /v1/rollout/shadow 200: *same20
POST /v1/rollout/shadow default: *same2
POST /v1/rollout/finish: *same21
POST /v1/rollout/finish 200: *same20
POST /v1/rollout/finish default: *same2
POST /v1/rollout/match:
  route: {needsKey: true, scopes: [read, support, admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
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
  body.items[].decision.state: {out: [], values: *same3, required: true}
  body.items[].decision.reason: {out: [], values: *same4, required: true}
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
  header Counterfoil-Tenant: {in: [string]}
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
  body.items[].state: {out: [], values: *same3, required: true}
  body.items[].reason: {out: [], values: *same4, required: true}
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
  body.items[].tenants: {out: [array]}
  body.items[].tenants[]: {out: [string]}
  body.items[].heldUntil: {out: [string, "null"], required: true}
  body.items[].waiting: {out: [integer], required: true}
  body.items[].oldestWaitingAt: {out: [string, "null"], required: true}
  body.items[].nextAt: {out: [string, "null"], required: true}
  body.items[].failed: {out: [integer], required: true}
  body.items[].lastError: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/webhooks default: *same2
POST /v1/webhooks/{name}/test: &same22
  route: {needsKey: true, scopes: [admin]}
  path name: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
POST /v1/webhooks/{name}/test 200: &same23
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.queued: {out: [integer], required: true}
POST /v1/webhooks/{name}/test default: *same2
POST /v1/webhooks/{name}/retry: *same22
POST /v1/webhooks/{name}/retry 200: *same23
POST /v1/webhooks/{name}/retry default: *same2
POST /sources/stripe:
  route: {}
POST /sources/stripe 200: &same24
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.status: {out: [], values: [accepted, duplicate, ignored], required: true}
  body.id: {out: [string]}
  body.why: {out: [string]}
  body.cause: {out: [string]}
POST /sources/stripe default: *same2
POST /sources/shopify:
  route: {}
POST /sources/shopify 200: *same24
POST /sources/shopify default: *same2
POST /sources/woocommerce:
  route: {}
POST /sources/woocommerce 200: *same24
POST /sources/woocommerce default: *same2
POST /sources/{name}:
  route: {}
  path name: {in: [string], required: true}
POST /sources/{name} 200: *same24
POST /sources/{name} default: *same2
PUT /v1/tenants/{id}:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  body: {in: [object], required: true, closed: true}
  body.name: {in: [string, "null"], minLength: 1, maxLength: 200, pattern: "^\\P{Cc}*$"}
  body.locale: {in: [string, "null"]}
  body.timeZone: {in: [string, "null"], maxLength: 100}
  body.providers: {in: [object, "null"], closed: true}
  body.providers.email: {in: [string, array], minItems: 1, maxLength: 64, maxItems: 10}
  body.providers.email[]: {in: [string], maxLength: 64}
  body.providers.sms: {in: [string, array], minItems: 1, maxLength: 64, maxItems: 10}
  body.providers.sms[]: {in: [string], maxLength: 64}
  body.senderDomains: {in: [array, "null"], maxItems: 100}
  body.senderDomains[]: {in: [string]}
  body.ratePerSecond: {in: [number, "null"], exclusiveMinimum: 0, maximum: 1000000}
PUT /v1/tenants/{id} 200: &same25
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.name: {out: [string, "null"], required: true}
  body.locale: {out: [string, "null"], required: true}
  body.timeZone: {out: [string, "null"], required: true}
  body.providers: {out: [object], required: true}
  body.providers.email: {out: [array]}
  body.providers.email[]: {out: [string]}
  body.providers.sms: {out: [array]}
  body.providers.sms[]: {out: [string]}
  body.senderDomains: {out: [array], required: true}
  body.senderDomains[]: {out: [string]}
  body.ratePerSecond: {out: [number, "null"], required: true}
  body.createdAt: {out: [string], required: true}
  body.updatedAt: {out: [string], required: true}
  body.erasingSince: {out: [string, "null"], required: true}
  body.erasure: {out: [object]}
  body.erasure.step: {out: [], values: [cancelling, waiting_for_transactions, settling, deleting], required: true}
  body.erasure.erasedRows: {out: [integer], required: true}
  body.erasure.waitingFor: {out: [array], required: true}
  body.erasure.waitingFor[]: {out: [integer]}
PUT /v1/tenants/{id} 201: *same25
PUT /v1/tenants/{id} default: *same2
GET /v1/tenants/{id}:
  route: {needsKey: true, scopes: [read, support, admin]}
  path id: {in: [string], required: true, pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/tenants/{id} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.name: {out: [string, "null"], required: true}
  body.locale: {out: [string, "null"], required: true}
  body.timeZone: {out: [string, "null"], required: true}
  body.providers: {out: [object], required: true}
  body.providers.email: {out: [array]}
  body.providers.email[]: {out: [string]}
  body.providers.sms: {out: [array]}
  body.providers.sms[]: {out: [string]}
  body.senderDomains: {out: [array], required: true}
  body.senderDomains[]: {out: [string]}
  body.ratePerSecond: {out: [number, "null"], required: true}
  body.createdAt: {out: [string], required: true}
  body.updatedAt: {out: [string], required: true}
  body.erasingSince: {out: [string, "null"], required: true}
  body.erasure: {out: [object]}
  body.erasure.step: {out: [], values: [cancelling, waiting_for_transactions, settling, deleting], required: true}
  body.erasure.erasedRows: {out: [integer], required: true}
  body.erasure.waitingFor: {out: [array], required: true}
  body.erasure.waitingFor[]: {out: [integer]}
  body.counts: {out: [object], required: true}
  body.counts.*: {out: [object]}
  body.counts.*.*: {out: [integer]}
  body.unexpanded: {out: [integer], required: true}
  body.oldestAgeMs: {out: [number], required: true}
  body.ratesSince: {out: [string], required: true}
  body.sent: {out: [integer], required: true}
  body.bounces: {out: [integer], required: true}
  body.complaints: {out: [integer], required: true}
  body.bounceRate: {out: [number], required: true}
  body.complaintRate: {out: [number], required: true}
GET /v1/tenants/{id} default: *same2
DELETE /v1/tenants/{id}:
  route: {needsKey: true, scopes: [admin]}
  query approvedBy: {in: [string], minLength: 1, maxLength: 500}
  query reason: {in: [string], minLength: 1, maxLength: 500}
  path id: {in: [string], required: true, pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
DELETE /v1/tenants/{id} 202: *same25
DELETE /v1/tenants/{id} default: *same2
GET /v1/tenants:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
GET /v1/tenants 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [string], required: true}
  body.items[].name: {out: [string, "null"], required: true}
  body.items[].locale: {out: [string, "null"], required: true}
  body.items[].timeZone: {out: [string, "null"], required: true}
  body.items[].providers: {out: [object], required: true}
  body.items[].providers.email: {out: [array]}
  body.items[].providers.email[]: {out: [string]}
  body.items[].providers.sms: {out: [array]}
  body.items[].providers.sms[]: {out: [string]}
  body.items[].senderDomains: {out: [array], required: true}
  body.items[].senderDomains[]: {out: [string]}
  body.items[].ratePerSecond: {out: [number, "null"], required: true}
  body.items[].createdAt: {out: [string], required: true}
  body.items[].updatedAt: {out: [string], required: true}
  body.items[].erasingSince: {out: [string, "null"], required: true}
  body.items[].erasure: {out: [object]}
  body.items[].erasure.step: {out: [], values: [cancelling, waiting_for_transactions, settling, deleting], required: true}
  body.items[].erasure.erasedRows: {out: [integer], required: true}
  body.items[].erasure.waitingFor: {out: [array], required: true}
  body.items[].erasure.waitingFor[]: {out: [integer]}
  body.items[].counts: {out: [object], required: true}
  body.items[].counts.*: {out: [object]}
  body.items[].counts.*.*: {out: [integer]}
  body.items[].unexpanded: {out: [integer], required: true}
  body.items[].oldestAgeMs: {out: [number], required: true}
  body.items[].ratesSince: {out: [string], required: true}
  body.items[].sent: {out: [integer], required: true}
  body.items[].bounces: {out: [integer], required: true}
  body.items[].complaints: {out: [integer], required: true}
  body.items[].bounceRate: {out: [number], required: true}
  body.items[].complaintRate: {out: [number], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/tenants default: *same2
PUT /v1/brands/{id}:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.name: {in: [string, "null"], minLength: 1, maxLength: 200, pattern: "^\\P{Cc}*$"}
  body.logoUrl: {in: [string, "null"], maxLength: 2000, format: uri}
  body.color: {in: [string, "null"], pattern: "^#([0-9a-fA-F]{3}){1,2}$"}
  body.supportEmail: {in: [string, "null"], maxLength: 320, pattern: "^(?:[A-Za-z0-9_'+\\-]+\\.)*[A-Za-z0-9_'+\\-]*[A-Za-z0-9_+-]@(?:[A-Za-z0-9][A-Za-z0-9\\-]*\\.)+[A-Za-z]{2,}$", format: email}
  body.from: {in: [string, "null"], maxLength: 500, pattern: "^(?:[^\\s<>@,;]+@[^\\s<>@,;]+|[^\\r\\n<>]*<[^\\s<>@,;]+@[^\\s<>@,;]+>)$"}
  body.replyTo: {in: [string, "null"], maxLength: 500, pattern: "^(?:[^\\s<>@,;]+@[^\\s<>@,;]+|[^\\r\\n<>]*<[^\\s<>@,;]+@[^\\s<>@,;]+>)$"}
  body.smsFrom: {in: [string, "null"]}
  body.legal: {in: [string, "null"], minLength: 1, maxLength: 2000}
PUT /v1/brands/{id} 200: &same26
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [string], required: true}
  body.name: {out: [string]}
  body.logoUrl: {out: [string]}
  body.color: {out: [string]}
  body.supportEmail: {out: [string]}
  body.from: {out: [string]}
  body.replyTo: {out: [string]}
  body.smsFrom: {out: [string]}
  body.legal: {out: [string]}
  body.stored: {out: [boolean], required: true}
  body.warnings: {out: [array], required: true}
  body.warnings[]: {out: [string]}
PUT /v1/brands/{id} 201: *same26
PUT /v1/brands/{id} default: *same2
GET /v1/brands/{id}: *same27
GET /v1/brands/{id} 200: *same26
GET /v1/brands/{id} default: *same2
DELETE /v1/brands/{id}:
  route: {needsKey: true, scopes: [admin]}
  path id: {in: [string], required: true, minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
DELETE /v1/brands/{id} 200: *same26
DELETE /v1/brands/{id} default: *same2
GET /v1/brands: *same28
GET /v1/brands 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [string], required: true}
  body.items[].name: {out: [string]}
  body.items[].logoUrl: {out: [string]}
  body.items[].color: {out: [string]}
  body.items[].supportEmail: {out: [string]}
  body.items[].from: {out: [string]}
  body.items[].replyTo: {out: [string]}
  body.items[].smsFrom: {out: [string]}
  body.items[].legal: {out: [string]}
  body.items[].stored: {out: [boolean], required: true}
  body.items[].warnings: {out: [array], required: true}
  body.items[].warnings[]: {out: [string]}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/brands default: *same2
POST /v1/brands/preview:
  route: {needsKey: true, scopes: [read, support, admin], mediaTypes: [application/json]}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.brand: {in: [object], required: true, closed: true}
  body.brand.name: {in: [string, "null"], minLength: 1, maxLength: 200, pattern: "^\\P{Cc}*$"}
  body.brand.logoUrl: {in: [string, "null"], maxLength: 2000, format: uri}
  body.brand.color: {in: [string, "null"], pattern: "^#([0-9a-fA-F]{3}){1,2}$"}
  body.brand.supportEmail: {in: [string, "null"], maxLength: 320, pattern: "^(?:[A-Za-z0-9_'+\\-]+\\.)*[A-Za-z0-9_'+\\-]*[A-Za-z0-9_+-]@(?:[A-Za-z0-9][A-Za-z0-9\\-]*\\.)+[A-Za-z]{2,}$", format: email}
  body.brand.from: {in: [string, "null"], maxLength: 500, pattern: "^(?:[^\\s<>@,;]+@[^\\s<>@,;]+|[^\\r\\n<>]*<[^\\s<>@,;]+@[^\\s<>@,;]+>)$"}
  body.brand.replyTo: {in: [string, "null"], maxLength: 500, pattern: "^(?:[^\\s<>@,;]+@[^\\s<>@,;]+|[^\\r\\n<>]*<[^\\s<>@,;]+@[^\\s<>@,;]+>)$"}
  body.brand.smsFrom: {in: [string, "null"]}
  body.brand.legal: {in: [string, "null"], minLength: 1, maxLength: 2000}
  body.type: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  body.locale: {in: [string], minLength: 1, maxLength: 100}
POST /v1/brands/preview 200:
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
  body.problems[].field: {out: [string]}
  body.problems[].line: {out: [integer]}
POST /v1/brands/preview default: *same2
POST /v1/keys:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  query requestId: {in: [string], pattern: "^[\\w-]{32,64}$"}
  header Counterfoil-Tenant: {in: [string]}
  body: {in: [object], required: true, closed: true}
  body.name: {in: [string], required: true, pattern: "^[A-Za-z0-9][\\w.@-]{0,63}$"}
  body.scope: {in: [], values: [ingest, read, support, admin], required: true}
  body.tenant: {in: [string], pattern: "^[A-Za-z0-9][\\w.-]{0,63}$"}
POST /v1/keys 201:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [integer], required: true}
  body.name: {out: [string], required: true}
  body.scope: {out: [], values: [ingest, read, support, admin], required: true}
  body.tenant: {out: [string, "null"], required: true}
  body.createdAt: {out: [string], required: true}
  body.revokedAt: {out: [string, "null"], required: true}
  body.key: {out: [string], required: true}
POST /v1/keys default: *same2
GET /v1/keys:
  route: {needsKey: true, scopes: [admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/keys 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [integer], required: true}
  body.items[].name: {out: [string], required: true}
  body.items[].scope: {out: [], values: [ingest, read, support, admin], required: true}
  body.items[].tenant: {out: [string, "null"], required: true}
  body.items[].createdAt: {out: [string], required: true}
  body.items[].revokedAt: {out: [string, "null"], required: true}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/keys default: *same2
DELETE /v1/keys/{name}:
  route: {needsKey: true, scopes: [admin]}
  query force: {in: [string]}
  path name: {in: [string], required: true, pattern: "^[A-Za-z0-9][\\w.@-]{0,63}$"}
  header Counterfoil-Tenant: {in: [string]}
DELETE /v1/keys/{name} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.id: {out: [integer], required: true}
  body.name: {out: [string], required: true}
  body.scope: {out: [], values: [ingest, read, support, admin], required: true}
  body.tenant: {out: [string, "null"], required: true}
  body.createdAt: {out: [string], required: true}
  body.revokedAt: {out: [string, "null"], required: true}
DELETE /v1/keys/{name} default: *same2
GET /v1/audit:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string], pattern: "^\\d{1,15}$"}
  query action: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query event: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query by: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  query since: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))$", format: date}
  query until: {in: [string], pattern: "^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))$", format: date}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/audit 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [integer], required: true}
  body.items[].at: {out: [string], required: true}
  body.items[].tenant: {out: [string, "null"], required: true}
  body.items[].action: {out: [string], required: true}
  body.items[].keyName: {out: [string], required: true}
  body.items[].person: {out: [string, "null"], required: true}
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
  body.imbalances[].tenant: {out: [string]}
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
  response: {mediaTypes: [application/json]}
  body: {out: [string]}
POST /callbacks/{provider} default: *same2
GET /callbacks/{provider}:
  route: {}
  path provider: {in: [string], required: true}
GET /callbacks/{provider} 200:
  response: {mediaTypes: [application/json]}
  body: {out: [string]}
GET /callbacks/{provider} default: *same2
POST /sources/bounces:
  route: {needsKey: true, scopes: [ingest, admin]}
POST /sources/bounces 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.status: {out: [], values: [recorded, duplicate, ignored], required: true}
  body.task: {out: [integer]}
  body.why: {out: [string]}
  body.cause: {out: [string]}
POST /sources/bounces default: *same2
GET /v1/batches:
  route: {needsKey: true, scopes: [read, support, admin]}
  query limit: {in: [integer], default: 100, minimum: 1, maximum: 1000}
  query cursor: {in: [string]}
  query contains: {in: [string], minLength: 1, maxLength: 200, pattern: "^[ -~\\u0080-\\uffff]*$"}
  header Counterfoil-Tenant: {in: [string]}
GET /v1/batches 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.items: {out: [array], required: true}
  body.items[]: {out: [object]}
  body.items[].id: {out: [string], required: true}
  body.items[].status: {out: [], values: [cancelled, done, paused, scheduled, open, in_progress], required: true}
  body.items[].pause: {out: [object, "null"], required: true}
  body.items[].pause.scope: {out: [], values: [dispatch, channel, provider, batch, tenant], required: true}
  body.items[].pause.at: {out: [string], required: true}
  body.items[].scheduledFor: {out: [string, "null"], required: true}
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
  body.items[].reasons[].state: {out: [], values: *same3, required: true}
  body.items[].reasons[].reason: {out: [], values: *same4, required: true}
  body.items[].reasons[].count: {out: [integer], required: true}
  body.items[].tasksUrl: {out: [string], required: true}
  body.items[].tenant: {out: [string]}
  body.nextCursor: {out: [string, "null"], required: true}
GET /v1/batches default: *same2
GET /v1/session/methods:
  route: {}
GET /v1/session/methods 200:
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.oidc: {out: [object, "null"], required: true}
  body.oidc.url: {out: [string], required: true}
  body.oidc.issuer: {out: [string], required: true}
GET /v1/session/methods default: *same2
POST /v1/session/sign-out:
  route: {needsKey: true, scopes: [admin], mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.person: {in: [string], required: true, minLength: 1, maxLength: 200}
POST /v1/session/sign-out 200: *same29
POST /v1/session/sign-out default: *same2
POST /v1/session:
  route: {mediaTypes: [application/json]}
  body: {in: [object], required: true, closed: true}
  body.key: {in: [string], required: true, minLength: 1, maxLength: 1000}
POST /v1/session 201: &same31
  response: {mediaTypes: [application/json]}
  body: {out: [object]}
  body.keyName: {out: [string], required: true}
  body.person: {out: [string, "null"], required: true}
  body.scope: {out: [], values: [ingest, read, support, admin], required: true}
  body.tenant: {out: [string, "null"], required: true}
  body.manyTenants: {out: [boolean], required: true}
  body.guard: {out: [boolean], required: true}
  body.expiresAt: {out: [string, "null"], required: true}
  body.version: {out: [string], required: true}
POST /v1/session default: *same2
GET /v1/session: *same30
GET /v1/session 200: *same31
GET /v1/session default: *same2
DELETE /v1/session:
  route: {}
DELETE /v1/session default: *same2
