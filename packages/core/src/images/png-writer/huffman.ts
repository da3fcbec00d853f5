/** With codes of up to this many bits, two of them and the rest of a byte fit in one number. */
const LONGEST_CODE = 12;
const SYMBOL_BITS = 9;

/** How deep each leaf lies in the Huffman tree of these weights, which are in rising order. */
function depthsOf(leaves: Int32Array): Int32Array {
  const count = leaves.length;
  const weights = new Int32Array(2 * count - 1);
  const parents = new Int32Array(weights.length);
  weights.set(leaves);
  // Branches are made in rising order too, so the lightest node heads one of two queues.
  for (let made = count, leaf = 0, branch = count; made < weights.length; made++) {
    for (let side = 0; side < 2; side++) {
      const isLeaf = leaf < count && (branch === made || weights[leaf]! <= weights[branch]!);
      const child = isLeaf ? leaf++ : branch++;
      weights[made]! += weights[child]!;
      parents[child] = made;
    }
  }
  const depths = weights.fill(0);
  for (let node = depths.length - 2; node >= 0; node--) depths[node] = depths[parents[node]!]! + 1;
  return depths;
}

/** Every symbol gets a length, even one that was not counted. */
function lengthsFor(counts: Int32Array): Uint8Array {
  const order = new Int32Array(counts.length);
  let total = 0;
  for (let symbol = 0; symbol < counts.length; symbol++) {
    order[symbol] = (Math.min(counts[symbol]!, 2 ** 22 - 1) << SYMBOL_BITS) | symbol;
    total += counts[symbol]!;
  }
  order.sort();
  const weights = new Int32Array(counts.length);
  // The rare symbols are made to seem ever commoner, until their codes are short enough.
  for (let least = (total >> LONGEST_CODE) + 1; ; least *= 2) {
    for (let at = 0; at < order.length; at++)
      weights[at] = Math.max(least, order[at]! >> SYMBOL_BITS);
    const depths = depthsOf(weights);
    if (depths[0]! > LONGEST_CODE) continue;
    const lengths = new Uint8Array(counts.length);
    for (let at = 0; at < order.length; at++)
      lengths[order[at]! & ((1 << SYMBOL_BITS) - 1)] = depths[at]!;
    return lengths;
  }
}

export function reversed(bits: number, length: number): number {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((bits >> bit) & 1);
  return result;
}

/** By symbol, deflate's code for these counts: its bits as they are written, times 256, plus their number. */
export function codesFor(counts: Int32Array): Int32Array {
  const lengths = lengthsFor(counts);
  const codes = new Int32Array(counts.length);
  for (let length = 1, next = 0; length <= LONGEST_CODE; length++, next *= 2) {
    for (let symbol = 0; symbol < codes.length; symbol++) {
      if (lengths[symbol] === length) codes[symbol] = (reversed(next++, length) << 8) | length;
    }
  }
  return codes;
}
