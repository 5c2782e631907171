// Some mobile numbers have two valid international forms, and a network may reply from the one that we did not text.
// A message goes to the form that it was given, and is stored under that form's hash, so look-ups ask for both.
import { hashAddress } from "../channels/address.js";

/** The SQL function `other_spelling_hash` repeats these. */
const OTHER_FORMS: [form: RegExp, other: string][] = [
  // Argentina marks a call to a mobile with a 9 after the country code, which texts often leave out.
  [/^\+549([1-3]\d{9})$/, "+54$1"],
  [/^\+54([1-3]\d{9})$/, "+549$1"],
  // Brazil put a 9 in front of its eight-digit mobile numbers, which began with 6 to 9.
  [/^(\+55\d{2})9([6-9]\d{7})$/, "$1$2"],
  [/^(?<area>\+55\d{2})(?<number>[6-9]\d{7})$/, "$<area>9$<number>"],
];

/** The other normalised address that reaches the same phone, if there is one. */
export function otherSpelling(address: string): string | undefined {
  if (!address.startsWith("+5")) return undefined;
  const found = OTHER_FORMS.find(([form]) => form.test(address));
  return found && address.replace(...found);
}

export interface HashedAddress {
  /** Null once it has been erased. */
  address: string | null;
  addressHash: Buffer | null;
}

/** Every hash under which something about this address may be stored. */
export function spellingHashes({ address, addressHash }: HashedAddress): Buffer[] {
  const other = address && otherSpelling(address);
  const hashes = addressHash ? [addressHash] : [];
  return other ? [...hashes, hashAddress(other)] : hashes;
}
