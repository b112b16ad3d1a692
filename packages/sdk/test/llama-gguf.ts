const [WIDTH, LAYER_WIDTH, ALIGNMENT] = [32, 32, 32];
const TYPE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

/**
 * A one-layer model in GGUF version 3 that reads a byte a token. Its layer does nothing, so it always
 * prefers the earliest of `favourites` that the server's grammar allows. "</s>" ends its answer.
 */
export function tinyModel(favourites: string[]): Buffer {
  const bytes = Array.from({ length: 256 }, (_, n) => `<0x${n.toString(16).toUpperCase().padStart(2, "0")}>`);
  const words = ["▁", ...favourites.filter((word) => word !== "</s>")];
  const tokens = ["<unk>", "<s>", "</s>", ...bytes, ...words];
  const types = [
    TOKEN.unknown,
    TOKEN.control,
    TOKEN.control,
    ...bytes.map(() => TOKEN.byte),
    ...words.map(() => TOKEN.normal),
  ];
  const metadata = Object.entries({
    "general.architecture": text("llama"),
    "llama.context_length": count(65_536),
    "llama.embedding_length": count(WIDTH),
    "llama.block_count": count(1),
    "llama.feed_forward_length": count(LAYER_WIDTH),
    "llama.attention.head_count": count(1),
    "llama.attention.layer_norm_rms_epsilon": [u32(TYPE.float32), floats([1e-5])],
    "tokenizer.ggml.model": text("llama"),
    "tokenizer.ggml.tokens": list(TYPE.string, tokens.map(string)),
    "tokenizer.ggml.scores": list(
      TYPE.float32,
      tokens.map(() => floats([0])),
    ),
    "tokenizer.ggml.token_type": list(TYPE.int32, types.map(u32)),
  });
  const liking = (token = "") =>
    favourites.includes(token) ? favourites.length - favourites.indexOf(token) : 0;
  const tensors = [
    tensor("token_embd", [WIDTH, tokens.length], () => 1),
    tensor("output", [WIDTH, tokens.length], (row) => liking(tokens[row])),
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => tensor(name, [WIDTH], () => 1)),
    ...["q", "k", "v", "output"].map((name) => tensor(`blk.0.attn_${name}`, [WIDTH, WIDTH], () => 0)),
    ...["gate", "up", "down"].map((name) => tensor(`blk.0.ffn_${name}`, [WIDTH, LAYER_WIDTH], () => 0)),
  ];
  const header = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)];
  for (const [key, value] of metadata) header.push(string(key), ...value);
  let offset = 0;
  for (const { name, shape, data } of tensors) {
    header.push(string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset));
    offset += data.length;
  }
  return Buffer.concat([aligned(Buffer.concat(header)), ...tensors.map(({ data }) => data)]);
}

function tensor(name: string, shape: number[], valueIn: (row: number) => number) {
  const length = shape.reduce((product, size) => product * size);
  return {
    name,
    shape,
    data: aligned(floats(Array.from({ length }, (_, at) => valueIn(Math.floor(at / WIDTH))))),
  };
}

const aligned = (data: Buffer) => Buffer.concat([data], Math.ceil(data.length / ALIGNMENT) * ALIGNMENT);
const floats = (values: number[]) => Buffer.from(Float32Array.from(values).buffer);
const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const text = (value: string) => [u32(TYPE.string), string(value)];
const count = (value: number) => [u32(TYPE.uint32), u32(value)];
const list = (type: number, items: Buffer[]) => [u32(TYPE.array), u32(type), u64(items.length), ...items];
