entry points:
  .: {}
  ./server: {}
  ./adapter: {}
  ./conformance: {}
  ./simulator: {}
  ./package.json: {}
counterfoil:
  ApiKey: {}
  Approval: {}
  AudienceResult: {}
  AuditQuery: {}
  AuditRecord: {}
  BatchQuery: {}
  Capacity: {}
  CapacityQuery: {}
  Channel: {}
  ClientOptions: {}
  ConsentChange: {}
  Counterfoil: {is: function}
  CounterfoilError: {is: function}
  Decision: {}
  Defaults: {}
  EraseRequest: {}
  Erasure: {}
  EventInput: {}
  EventRefusal: {}
  EventStatus: {}
  ExplainedTask: {}
  Explanation: {}
  FailureGroup: {}
  Failures: {}
  FailuresQuery: {}
  Finding: {}
  HistoryEntry: {}
  Imbalance: {}
  ItemResult: {}
  KeyInput: {}
  Lane: {}
  LeverResult: {}
  LeverState: {}
  LiftRequest: {}
  LimitsRequest: {}
  ListQuery: {}
  Match: {}
  MatchRequest: {}
  Message: {}
  NewKey: {}
  Objective: {}
  Obstacle: {}
  Page: {}
  PauseInForce: {}
  PauseRequest: {}
  Pipeline: {}
  Preferences: {}
  PreviewRequest: {}
  Problem: {}
  ProfileInput: {}
  Progress: {}
  ProviderStatus: {}
  Queue: {}
  Reason: {}
  Recipient: {}
  RecipientDetail: {}
  RecipientExport: {}
  RecipientInput: {}
  RecipientMerge: {}
  RecordResult: {}
  RedecideFilter: {}
  RedecideGroup: {}
  RedecideRequest: {}
  Redecision: {}
  ReplayCheck: {}
  ReplayPreview: {}
  ReplayRequest: {}
  ReplayResult: {}
  ResolveRequest: {}
  RollbackRequest: {}
  Rollout: {}
  RolloutRule: {}
  RolloutRuleInput: {}
  RolloutScope: {}
  Sample: {}
  SavedTemplate: {}
  Scope: {}
  SearchHit: {}
  SearchQuery: {}
  SearchResult: {}
  Series: {}
  SeriesPoint: {}
  SeriesQuery: {}
  Session: {}
  ShadowedQuery: {}
  SqlClient: {}
  Stage: {}
  State: {}
  Suppression: {}
  SuppressionInput: {}
  SuppressionQuery: {}
  Task: {}
  TaskCounts: {}
  TaskDetail: {}
  TaskFilter: {}
  TaskQuery: {}
  TemplateDefinition: {}
  TemplateDetail: {}
  TemplatePreview: {}
  TemplateRevision: {}
  Verification: {}
  VerifyOptions: {}
  WebhookEndpoint: {}
  WebhooksQueued: {}
  Worker: {}
  recordEvent: {is: function}
counterfoil/server:
  Config: {}
  ConfigError: {is: function}
  ConfigInput: {}
  Role: {}
  Server: {}
  ServerOptions: {}
  loadConfig: {is: function}
  parseConfig: {is: function}
  startServer: {is: function}
counterfoil/adapter:
  ATTEMPT_KEY: {is: string}
  AcceptedMessage: {}
  Adapter: {}
  AdapterContext: {}
  AddressNotice: {}
  Attachment: {}
  CHANNELS: {is: object}
  CallbackReport: {}
  CallbackRequest: {}
  CallbackResult: {}
  Channel: {}
  EmailMessage: {}
  Exchange: {}
  FAILURE_REASONS: {is: object}
  Failure: {}
  FailureClass: {}
  FailureReason: {}
  HttpClient: {is: function}
  HttpRequest: {}
  HttpResponse: {}
  LEASE_LAPSED: {is: object}
  LookUpQuery: {}
  Mailbox: {}
  Message: {}
  ProviderSuppressionReason: {}
  ProviderType: {}
  SafeEmail: {}
  SendContext: {}
  Sighting: {}
  SmsMessage: {}
  UNAUTHENTICATED: {is: object}
  UNCERTAIN_REASONS: {is: object}
  UncertainReason: {}
  Verdict: {}
  asAttemptId: {is: function}
  basicAuthorization: {is: function}
  byCode: {is: function}
  composeMime: {is: function}
  expectJson: {is: function}
  failure: {is: function}
  handedOff: {is: function}
  httpUrl: {is: object}
  makeSafe: {is: function}
  malformed: {is: function}
  noticesOfReply: {is: function}
  read: {is: function}
  readJson: {is: function}
  sameSecret: {is: function}
  secret: {is: object}
  verdictOfStatus: {is: function}
  withRetryAfter: {is: function}
  z: {is: object}
counterfoil/conformance:
  CONFORMANCE_FAULTS: {is: object}
  ConformanceCheck: {}
  ConformanceFault: {}
  ConformanceSubject: {}
  StandIn: {}
  StandInMessage: {}
  conformanceChecks: {is: function}
counterfoil/simulator:
  FAULTS: {is: object}
  Fault: {}
  Faults: {}
  MessageContent: {}
  Outcome: {}
  ReceivedMessage: {}
  SIMULATOR_TYPES: {is: object}
  SesSimulator: {}
  Simulator: {}
  SimulatorCounts: {}
  SimulatorOptions: {}
  SimulatorType: {}
  Simulators: {}
  SmsSimulator: {}
  SmtpRefusal: {}
  SmtpSimulator: {}
  SuppressionReason: {}
  startSimulator: {is: function}
client.events:
  record: {}
  recordMany: {}
  addRecipients: {}
  seal: {}
  get: {}
  cancel: {}
client.batches:
  list: {}
  get: {}
  cancel: {}
client.tasks:
  list: {}
  all: {}
  export: {}
  counts: {}
  get: {}
client.recipients:
  get: {}
  put: {}
  mergeMany: {}
  defaults: {}
  setPreferences: {}
  export: {}
  erase: {}
client.suppressions:
  list: {}
  add: {}
  addMany: {}
  lift: {}
client.templates:
  list: {}
  get: {}
  revisions: {}
  put: {}
  preview: {}
  rollback: {}
client.rollout:
  get: {}
  set: {}
  remove: {}
  shadow: {}
  finish: {}
  match: {}
  shadowed: {}
client.webhooks:
  list: {}
  test: {}
  retry: {}
client.pipeline:
  get: {}
  series: {}
  capacity: {}
client.keys:
  create: {}
  list: {}
  revoke: {}
client.audit:
  list: {}
client.support:
  explain: {}
  search: {}
  failures: {}
  resolve: {}
  replay: {}
  previewReplay: {}
  previewRedecide: {}
  redecide: {}
client.levers:
  get: {}
  pause: {}
  resume: {}
  limit: {}
client.books:
  verify: {}
client.session:
  get: {}
  signIn: {}
  signOut: {}
