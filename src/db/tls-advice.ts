const UNTRUSTED = /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)_\w+)$/;
const WRONG_NAME = "ERR_TLS_CERT_ALTNAME_INVALID";

const DIFFERENCE = "Unlike psql, Counterfoil checks the database's certificate with sslmode=require too.";
const UNCHECKED = "sslmode=no-verify encrypts without the check";

/** A URL that works in `psql` can fail here, and Node's own message does not say what to change. */
export function withTlsAdvice(error: unknown): unknown {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (!UNTRUSTED.test(code) && code !== WRONG_NAME) return error;
  const remedy =
    code === WRONG_NAME
      ? "Use the host name that the certificate has in the database's URL"
      : "Add sslrootcert=FILE to the database's URL, with the certificate of the authority that signed it";
  return new Error(`The database's certificate was refused: ${message}. ${DIFFERENCE} ${remedy}; ${UNCHECKED}.`, {
    cause: error,
  });
}
