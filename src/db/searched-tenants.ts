/**
 * A `from` item named `owner`, with a column `tenant`: the tenant in this parameter or, for `*`, every tenant. The tenant
 * leads every index, so a look-up across tenants probes the index once for each of them, in a lateral join with this.
 */
export function searchedTenants(parameter: string): string {
  return `(
    select ${parameter}::text collate "C" as tenant where ${parameter} <> '*'
    union all
    select id from counterfoil.tenants where ${parameter} = '*') owner`;
}
