import type { BrandInput, BrandPreview, BrandPreviewRequest, BrandRecord } from "../features/brands/schema.js";
import type { ListQuery, Page } from "../http/common/schemas.js";
import { path, Resource } from "./transport.js";

export class Brands extends Resource {
  /** Creates the brand, or replaces all of its fields. */
  put(id: string, brand: BrandInput): Promise<BrandRecord> {
    return this.http.json("PUT", path`/v1/brands/${id}`, { body: brand });
  }

  get(id: string): Promise<BrandRecord> {
    return this.http.json("GET", path`/v1/brands/${id}`);
  }

  list(query: ListQuery = {}): Promise<Page<BrandRecord>> {
    return this.http.json("GET", "/v1/brands", { query });
  }

  /** Gives the brand as it was. */
  delete(id: string): Promise<BrandRecord> {
    return this.http.json("DELETE", path`/v1/brands/${id}`);
  }

  /** Renders the receipt's sample with a draft brand. Nothing is stored or sent. */
  preview(request: BrandPreviewRequest): Promise<BrandPreview> {
    return this.http.json("POST", "/v1/brands/preview", { body: request, idempotent: true });
  }
}
