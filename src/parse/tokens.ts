export type CountTokens = (text: string) => number;

/** The encoder is quadratic in the length of an unbroken run, so a run longer than any word is counted in pieces. */
const LONG_RUN = /(\S{500}|\s{500})/u;

/**
 * Counts with OpenAI's o200k encoding, which approximates other vendors' models. Loading takes a quarter of a second.
 * A token is at least one byte, so a text with no more bytes than a budget has tokens needs no counting.
 */
export async function loadTokenCounter(): Promise<CountTokens> {
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base');
  // Text such as <|endoftext|> is text here; by default the encoder refuses it.
  const options = { disallowedSpecial: new Set<string>() };
  return (text) => text.split(LONG_RUN).reduce((sum, piece) => sum + countTokens(piece, options), 0);
}
