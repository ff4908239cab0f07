import { estimateTokenCount } from 'tokenx';
import { type Source, textOf } from '../model/source.ts';
import { sum } from '../system/values.ts';

// Estimating is linear but slow, and the estimate of a sample is as good as that of a huge file.
const SAMPLE_CHARACTERS = 100_000;

const known = new WeakMap<Source['lines'], number>();

function estimate({ lines }: Source): number {
  let tokens = known.get(lines);
  if (tokens === undefined) {
    const text = textOf({ lines });
    const sample = text.slice(0, SAMPLE_CHARACTERS);
    tokens = text === '' ? 0 : Math.round((estimateTokenCount(sample) * text.length) / sample.length);
    known.set(lines, tokens);
  }
  return tokens;
}

/** An estimate: each model has a tokeniser of its own. */
export const tokensOf = (sources: readonly Source[]): number => sum(sources.map(estimate));
