/** A language model. Implement this to review with a client of your own. */
export interface Model {
  /** Shown to people and saved with the review. */
  readonly id: string;
  /**
   * Asks once, retrying only what the transport calls for. Rejects with a `VetdiffError`;
   * `PROMPT_TOO_LONG` makes the engine split the request.
   */
  complete(request: ModelRequest): Promise<ModelReply>;
}

export interface ModelRequest {
  messages: Message[];
  /** The shape that the answer must have. The messages describe it too, so it may be ignored. */
  answer: FunctionSpec;
  /** Read-only functions that the model may call first. A model that cannot call any ignores them. */
  tools?: readonly FunctionSpec[];
  /** Set when the review has a token budget. */
  maxOutputTokens?: number;
  signal: AbortSignal;
  /** Call this before every further request made for the same answer. */
  onRetry?(retry: { reason: string; waitMs: number }): void;
}

export interface Message {
  /** A model that never asks for a tool never sees the role `tool`. */
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  /** On an assistant's message: the calls that it made. */
  toolCalls?: readonly ToolCall[];
  /** On a tool's message: the call that it answers. */
  toolCallId?: string;
}

export interface ToolCall {
  id: string;
  name: string;
  /** As JSON. */
  input: string;
  /** Whatever the server wants back with the call. The engine passes it on untouched. */
  extra?: unknown;
}

export interface FunctionSpec {
  name: string;
  description: string;
  /** A JSON Schema in the subset that strict servers accept. */
  schema: Record<string, unknown>;
}

export interface ModelReply {
  /** The answer as JSON. Prose, a code fence or a `<think>` block around it does no harm. */
  text: string;
  /** Set in place of an answer when the model wants the results of these first. */
  toolCalls?: readonly ToolCall[];
  /** Set when the model did not finish. For a refusal, `text` is what it said. */
  stopped?: "cut_off" | "refused";
  /** Estimated from the text when absent. */
  usage?: { inputTokens: number; outputTokens: number };
}
