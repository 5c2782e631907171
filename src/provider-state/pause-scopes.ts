// It imports nothing, so that the CLI can list the scopes without loading the server.
export const PAUSE_SCOPES = ["dispatch", "channel", "provider", "batch", "tenant"] as const;
export type PauseScope = (typeof PAUSE_SCOPES)[number];
