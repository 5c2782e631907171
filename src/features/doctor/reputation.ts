// The bounce and complaint rates at which a sender is in danger.

/** Gmail and Yahoo ask senders to stay under the first rate, and start to refuse them at the second. */
export const COMPLAINT_TARGET = 0.001;
export const COMPLAINT_LIMIT = 0.003;
/** SES puts an account under review at this rate. */
export const BOUNCE_LIMIT = 0.05;

/** The rates of fewer emails than this are mostly chance. */
export const MIN_SENT_FOR_RATES = 100;
/**
 * Among thousands of small tenants, one will always have had a complaint. So a tenant is reported only when it has at
 * least this many.
 */
export const MIN_TENANT_COUNTS = { bounces: 5, complaints: 3 };
