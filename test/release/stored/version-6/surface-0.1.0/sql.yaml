functions:
  record_event(event jsonb): {returns: jsonb, securityDefiner: true}
  record_event(event text): {returns: jsonb, securityDefiner: true}
  record_events(events jsonb): {returns: jsonb, securityDefiner: true}
