entry points:
  .: {}
  ./server: {}
  ./testing: {}
  ./adapter: {}
  ./source: {}
  ./conformance: {}
  ./simulator: {}
  ./package.json: {}
counterfoil:
  AlertDestinationStatus: {}
  AlertTest: {}
  AlertTestRequest: {}
  AlertsStatus: {}
  ApiKey: {}
  Approval: {}
  AudienceResult: {}
  AuditQuery: {}
  AuditRecord: {}
  Backtest: {}
  BacktestRequest: {}
  BatchQuery: {}
  BounceResult: {}
  BrandInput: {}
  BrandPreview: {}
  BrandPreviewRequest: {}
  BrandRecord: {}
  CancelOutcome: {}
  CancelledBatch: {}
  CancelledEvent: {}
  Capacity: {}
  CapacityQuery: {}
  Channel: {}
  ClientOptions: {}
  ConsentChange: {}
  Counterfoil: {is: function}
  CounterfoilError: {is: function}
  Decision: {}
  Defaults: {}
  Deliverability: {}
  DeliverabilityQuery: {}
  DismissRequest: {}
  Dismissed: {}
  DryRun: {}
  EmailCounts: {}
  EmailFigures: {}
  EraseRequest: {}
  Erasure: {}
  EventContent: {}
  EventInput: {}
  EventRefusal: {}
  EventStatus: {}
  EventTypes: {}
  ExplainedTask: {}
  Explanation: {}
  FailureGroup: {}
  Failures: {}
  FailuresQuery: {}
  Finding: {}
  HistoryEntry: {}
  Imbalance: {}
  InspectRequest: {}
  ItemResult: {}
  KeyInput: {}
  Lane: {}
  LeverResult: {}
  LeverState: {}
  LiftRequest: {}
  LiftResult: {}
  LimitsRequest: {}
  ListQuery: {}
  ListedBatch: {}
  Match: {}
  MatchRequest: {}
  Message: {}
  MissingReceipt: {}
  NewKey: {}
  Objective: {}
  Obstacle: {}
  OutcomesQuery: {}
  Page: {}
  PauseInForce: {}
  PauseRequest: {}
  Pipeline: {}
  Preferences: {}
  PreviewRequest: {}
  Problem: {}
  ProfileInput: {}
  Progress: {}
  ProviderLift: {}
  ProviderStatus: {}
  PutOptions: {}
  Queue: {}
  Reason: {}
  RecentOutcomes: {}
  Recipient: {}
  RecipientDetail: {}
  RecipientExport: {}
  RecipientInput: {}
  RecipientMerge: {}
  Reconciliation: {}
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
  SaveOptions: {}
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
  Silence: {}
  SilenceRequest: {}
  SqlClient: {}
  SqlTransaction: {}
  Stage: {}
  Starter: {}
  StarterDetail: {}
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
  TemplateDiff: {}
  TemplateFailures: {}
  TemplateInspection: {}
  TemplatePreview: {}
  TemplateProblem: {}
  TemplateRevision: {}
  TemplateSummary: {}
  TenantFigures: {}
  TenantInput: {}
  TenantRecord: {}
  TenantWithFigures: {}
  TestSend: {}
  TestSendRequest: {}
  TypedEvent: {}
  UnsilenceRequest: {}
  Unsilenced: {}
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
  CounterfoilLibrary: {}
  CounterfoilOptions: {}
  Role: {}
  Server: {}
  ServerOptions: {}
  createCounterfoil: {is: function}
  loadConfig: {is: function}
  parseConfig: {is: function}
  startServer: {is: function}
counterfoil/testing:
  Message: {}
  SentMessage: {}
  TestCounterfoil: {}
  TestSettings: {}
  createTestCounterfoil: {is: function}
counterfoil/adapter:
  ATTEMPT_KEY: {is: string}
  AcceptedMessage: {}
  Adapter: {}
  AdapterContext: {}
  AddressNotice: {}
  Attachment: {}
  BounceEvidence: {}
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
  Idempotency: {}
  InconclusiveSearchError: {is: function}
  LEASE_LAPSED: {is: object}
  ListEntry: {}
  LookUpQuery: {}
  Mailbox: {}
  Message: {}
  Proof: {}
  ProviderLiftRequest: {}
  ProviderLiftResult: {}
  ProviderRecords: {}
  ProviderSuppressionReason: {}
  ProviderType: {}
  RepeatResult: {}
  SENDER_REFUSED: {is: object}
  SENDER_SUSPECTED: {is: object}
  SafeEmail: {}
  SegmentProgress: {}
  SegmentTally: {}
  SendContext: {}
  SenderToCheck: {}
  Sighting: {}
  SmsMessage: {}
  UNAUTHENTICATED: {is: object}
  UNCERTAIN_REASONS: {is: object}
  UNKNOWN_REFUSAL: {is: object}
  UncertainReason: {}
  Verdict: {}
  asAttemptId: {is: function}
  basicAuthorization: {is: function}
  byCode: {is: function}
  classifyBounce: {is: function}
  composeMime: {is: function}
  expectJson: {is: function}
  failure: {is: function}
  handedOff: {is: function}
  httpUrl: {is: object}
  isDeadAddress: {is: function}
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
counterfoil/source:
  IgnoreCause: {}
  Reading: {}
  Signature: {}
  Source: {}
  SourceEvent: {}
  SourceOrder: {}
  SourceSettings: {}
  Webhook: {}
  minorUnits: {is: function}
  readExactJson: {is: function}
  sameSecret: {is: function}
  verifyHmac: {is: function}
  z: {is: object}
counterfoil/conformance:
  BlameFault: {}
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
  ResendSimulator: {}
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
  dryRun: {}
  recordMany: {}
  missing: {}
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
client.bounces:
  report: {}
client.templates:
  list: {}
  get: {}
  revisions: {}
  put: {}
  preview: {}
  rollback: {}
  inspect: {}
  backtest: {}
  test: {}
  diff: {}
  failures: {}
  starters: {}
  starter: {}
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
client.deliverability:
  get: {}
  outcomes: {}
client.alerts:
  get: {}
  test: {}
  silence: {}
  unsilence: {}
client.reconcile:
  get: {}
  run: {}
  dismiss: {}
client.tenants:
  put: {}
  get: {}
  delete: {}
  list: {}
client.brands:
  put: {}
  get: {}
  list: {}
  delete: {}
  preview: {}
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
  pauses: {}
  pause: {}
  resume: {}
  limit: {}
client.books:
  verify: {}
client.session:
  get: {}
  signIn: {}
  methods: {}
  signOutPerson: {}
  signOut: {}
