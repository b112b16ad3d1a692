import { isVetdiffError, VetdiffError } from "@vetdiff/core";
import type { Frame, Page } from "playwright-core";
import { type IdeOptions, type Profile, profilesOf } from "./options.js";
import { describeWindow } from "./page/describe-window.js";
import { type Survey, type SurveyOrder, survey } from "./page/survey.js";
import { poll, withTimeout } from "./wait.js";

export interface Panel {
  options: IdeOptions;
  /** The folder that its window has open. */
  folder: string | null;
  /** Says what it offers now, after pressing or scrolling if told to. */
  look(order?: Pick<SurveyOrder, "press" | "scroll">): Promise<Survey>;
}

/** The frame that holds the agent's panel: the window's own, or a webview's. */
export async function findAgentPanel(page: Page, options: IdeOptions = {}): Promise<Frame> {
  const found = await poll(options, async () => {
    const matches: { frame: Frame; rank: number; offers: boolean }[] = [];
    for (const frame of await framesInView(page.mainFrame(), options)) {
      const match = await recognise(frame, options, options.ide === "generic").catch((error: unknown) => {
        // Other webviews come and go.
        if (frame.parentFrame() && isVetdiffError(error, "IDE_UNREACHABLE")) return null;
        throw error;
      });
      if (match) matches.push({ frame, rank: match.rank, offers: match.seen.controls.length > 0 });
    }
    const offering = matches.filter(({ offers }) => offers);
    if (offering.length > 1) throw severalPanels();
    // The frames around a webview's content match too, so the innermost is taken.
    return offering[0] ?? matches.reverse().sort((a, b) => a.rank - b.rank)[0];
  });
  if (!found) throw noPanel();
  return found.frame;
}

export async function openPanel(frame: Frame, options: IdeOptions): Promise<Panel> {
  const match = await poll(options, () => recognise(frame, options, true));
  if (!match) throw noPanel();
  const { profile, whole } = match;
  const main = frame.page().mainFrame();
  const { folder } = await withTimeout(options, () => main.evaluate(describeWindow, []));
  const look: Panel["look"] = async (order = {}) => {
    const ask = (where: Frame, given: SurveyOrder) =>
      withTimeout(options, () => where.evaluate(survey, given));
    if (frame !== main) {
      // A webview's question may be asked by the window around it.
      const press = order.press?.kind === "confirm" ? order.press : undefined;
      const around = await ask(main, { profile: { ...profile, panel: [] }, whole: true, press });
      if (around.dialog !== null) return { ...around, controls: around.controls.filter(isConfirm) };
    }
    const seen = await ask(frame, { profile, whole, ...order });
    if (seen.panels > 1) throw severalPanels();
    return seen;
  };
  return { options, folder, look };
}

const isConfirm = ({ kind }: { kind: string }) => kind === "confirm";

/** With `anyFrame`, a frame that no profile knows is taken as a whole, unless it is the workbench itself. */
async function recognise(frame: Frame, options: IdeOptions, anyFrame: boolean) {
  const addresses: string[] = [];
  for (let outer: Frame | null = frame; outer?.parentFrame(); outer = outer.parentFrame()) {
    const inner = outer;
    addresses.push(await withTimeout(options, () => inner.evaluate<string>("location.href")));
  }
  const isWorkbench = async () =>
    (await withTimeout(options, () => frame.evaluate(describeWindow, [".monaco-workbench"]))).marked;
  const matches: { rank: number; profile: Profile; whole: boolean; seen: Survey }[] = [];
  for (const [rank, profile] of profilesOf(options).entries()) {
    const whole: boolean =
      profile.frames.some((part) => addresses.some((address) => address.includes(part))) ||
      (profile.name === "generic" && anyFrame && matches.length === 0 && !(await isWorkbench()));
    const seen = await withTimeout(options, () => frame.evaluate(survey, { profile, whole }));
    if (seen.panels > 0) matches.push({ rank, profile, whole, seen });
  }
  return matches.find(({ seen }) => seen.controls.length > 0) ?? matches[0] ?? null;
}

/** By their elements, since `page.frames()` can miss a frame in another process just after attaching. */
async function framesInView(frame: Frame, options: IdeOptions): Promise<Frame[]> {
  const frames = [frame];
  for (const element of await withTimeout(options, () => frame.$$("iframe:visible"))) {
    const inner = await withTimeout(options, () => element.contentFrame());
    if (inner) frames.push(...(await framesInView(inner, options).catch(() => [])));
  }
  return frames;
}

function noPanel(): VetdiffError {
  return new VetdiffError("IDE_NO_PANEL", "The window shows no agent's panel.", {
    hint: "Open the agent's chat. For an extension's webview, pass --ide generic; for another layout, override `panel` with --selectors.",
  });
}

function severalPanels(): VetdiffError {
  return new VetdiffError("IDE_AMBIGUOUS", "The window shows more than one agent's panel.", {
    hint: "Close all but one, or choose a profile with --ide.",
  });
}
