/** The provider answered, but its search cannot tell whether it has this one message. An operator has to decide. */
export class InconclusiveSearchError extends Error {
  override readonly name: string = "InconclusiveSearchError";
}
