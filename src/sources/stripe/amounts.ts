import { currencyDigits, isCurrency } from "../../templates/format.js";

// Stripe's own units. It counts ISK and UGX in hundredths, and MGA in wholes, though ISO 4217 does not.
const NO_DECIMALS = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(" ");
const THREE_DECIMALS = "BHD JOD KWD OMR TND".split(" ");

/** From Stripe's units to ISO 4217 minor units. `currency` is in upper case. */
export function toMinorUnits(amount: number, currency: string): number {
  const stripeDigits = NO_DECIMALS.includes(currency) ? 0 : THREE_DECIMALS.includes(currency) ? 3 : 2;
  const shift = isCurrency(currency) ? currencyDigits(currency) - stripeDigits : 0;
  return Math.round(shift >= 0 ? amount * 10 ** shift : amount / 10 ** -shift);
}
