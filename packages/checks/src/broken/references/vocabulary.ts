import type { NameRules } from "@vetdiff/syntax";
import { MAX_LINE, mentions } from "../words.js";

// Members that standard libraries have, so that a call may be to one of theirs. Without case or underscores.
const COMMON_MEMBERS = `add all any append apply asref asstr asbytes assign at begin bind body build bytes call cancel catch
  charat clear clone close cmp code collect compare compareto concat config connect contains containskey context copy copyto
  count create data debug decode deepcopy default delete deref destroy dispose disposeasync done drop dup each emit empty
  encode end endswith entries env eq equal equals err error execute exists extend fetch filter find first flatmap flush fmt
  fold foreach format from fromstr get getbytes getcause getclass getenumerator gethashcode getkey getmessage getname
  getordefault getpath gettime gettype getvalue has hash hashcode haskey hasnext header headers id include includes index
  indexof info init insert inspect into intoiter invoke isempty isnone issome items iter iterator join json key keys kind
  last len length less load lock log map marshaljson match matches max merge message method min movenext name new next now
  of off on once open options params parse path peek pop print push put read readline reduce reject release remove removeall
  replace request reset resolve respondto response reverse run save scan search seek select send servehttp set setvalue
  settimeout shift size skip slice sort split start startswith status stop str stream string strip sub substring swap take
  test text then toa toarray toh tohash toi tojson tolist toowned tos tostr tostring tosym trim trygetvalue tryparse type
  unlock unmarshaljson unwrap update url value valueof values wait warn with write writeheader writeline writestring
  addeventlistener appendchild dispatchevent findindex findlast getattribute getitem lower preventdefault queryselector
  removechild removeeventlistener removeitem replaceall setattribute setdefault setitem title tolowercase touppercase upper`;

// Members that every object has, or can be given by a derive.
const UNIVERSAL_MEMBERS = `asref borrow class clone cmp default display dup eq equals finalize fmt freeze from getclass
  gethashcode gettype hash hashcode hasownproperty inspect into method name new notify send tap then tojson toowned tos
  tostring tryfrom tryinto valueof values wait`;

const DEFINING =
  /\b(?:function|class|def|fn|func|type|typedef|interface|enum|struct|union|trait|record|module|mod|use|define|export|exports|import|static|public|private|protected|internal|pub|const|attr_\w+)\b/;
const STATEMENT =
  /^(?:return|if|else|for|while|switch|case|throw|new|await|yield|break|continue|end|pass|raise|try|catch)\b/;

export function isBuiltIn({ builtIns = "", isGlobal }: NameRules, name: string): boolean {
  return mentions(builtIns, name) || !!isGlobal?.(name);
}

/** Whether a function outside any type can be called from anywhere, with no import. */
export function hasGlobalFunctions({ scope }: NameRules): boolean {
  return scope === "global" || scope === "headers";
}

export function isCommonMember(name: string): boolean {
  return mentions(COMMON_MEMBERS, plain(name));
}

export function isUniversalMember(name: string): boolean {
  return mentions(UNIVERSAL_MEMBERS, plain(name));
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** Of several words, so that a library is unlikely to have the same. */
export function isDistinctive(name: string): boolean {
  return name.length >= 6 && /[a-z\d][A-Z]|[A-Z]{2}[a-z]|[^\W_]_[^\W_]/.test(name) && !isCommonMember(name);
}

/** The start of a line that may define or export something, up to its parameters or value. Errs towards yes. */
export function headOf(line: string): string | null {
  const text = line.slice(0, MAX_LINE).trim();
  if (!/^(?:[\w$*~]|#\s*define|#[a-z]\w*\()/.test(text) || /^\*\s|^\*\/?$/.test(text) || STATEMENT.test(text))
    return null;
  const isList =
    /^(?:import|export|from|use|pub use|module\.exports|attr_\w+)\b|^(?:const|let|var) [{[]/.test(text);
  const head = (isList ? text : (/^(?:func \([^)]*\) |pub\([^)]*\))?[^(={]*/.exec(text)?.[0] ?? "")).trim();
  const isIndented = /^\s/.test(line);
  if (isIndented && /^(?:const|let|var) /.test(text) && line.startsWith("    ") && !/[A-Z]{3}/.test(head))
    return null;
  if (!isIndented || DEFINING.test(head)) return head;
  if (head.includes(".") && !head.includes(" ")) return null;
  // A member, a constant, or an entry of a list. A call that ends on its line is none of these.
  return /^[\w$]+\(.*\);$/.test(text) && !/^[A-Z_]+\(/.test(text) ? null : head;
}
