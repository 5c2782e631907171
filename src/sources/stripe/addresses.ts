import type { StripeObject } from "./payload.js";

/** As the receipt takes it. */
export interface PostalAddress {
  name?: string;
  line1: string;
  line2?: string;
  city?: string;
  state?: string;
  postalCode?: string;
  country?: string;
}

export interface BuyerDetails {
  billingAddress?: PostalAddress;
  shippingAddress?: PostalAddress;
  buyerTaxId?: string;
}

/** A card form often asks only for a country and a postal code, and that is no address to print. */
function addressOf({ name, address }: StripeObject["shipping"] = {}): PostalAddress | undefined {
  if (!address?.line1) return undefined;
  const { line1, line2, city, state, postal_code: postalCode, country } = address;
  return { name, line1, line2, city, state, postalCode, country };
}

export function buyerDetailsOf(object: StripeObject): BuyerDetails {
  const invoiced = { name: object.customer_name, address: object.customer_address };
  const shippedTo =
    object.collected_information?.shipping_details ??
    object.shipping_details ??
    object.shipping ??
    object.customer_shipping;
  const taxIds = object.customer_details?.tax_ids ?? object.customer_tax_ids ?? [];
  return {
    billingAddress: addressOf(object.customer_details ?? object.billing_details ?? invoiced),
    shippingAddress: addressOf(shippedTo),
    buyerTaxId: taxIds.flatMap(({ value }) => value ?? []).join(", ") || undefined,
  };
}
