import type { Family } from "../modules/project.js";
import { MAX_LINE, mentions } from "../words.js";

// What a bare name still means once the project's own definition has gone.
const BUILT_IN: Partial<Record<Family, string>> = {
  javascript: `Record Partial Required Readonly Pick Omit Exclude Extract NonNullable Parameters ReturnType Awaited
    InstanceType NoInfer Uppercase Lowercase Capitalize Uncapitalize Iterable AsyncIterable IterableIterator Generator
    PromiseLike ArrayLike Disposable AsyncDisposable Node Element Text Comment Document Window Range Selection Image Option
    Location History Storage Cache Worker Body BodyInit HeadersInit RequestInit ResponseInit RequestInfo BufferSource JSX
    FetchEvent CloseEvent ErrorEvent Notification Keyframe Animation Plugin Position Credential Permissions NodeJS React
    window document self location history name event status open close stop print origin top parent screen alert confirm
    require module exports __dirname __filename describe it test expect beforeEach afterEach before after jest vi`,
  python: `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex
    copyright dict dir divmod enumerate eval exec exit filter float format frozenset getattr hasattr hash help hex id input
    int isinstance issubclass iter len license list map max memoryview min next object oct open ord pow print property
    quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip Exception
    Warning ExceptionGroup BaseExceptionGroup StopIteration StopAsyncIteration TimeoutError ConnectionError OSError
    PermissionError FileNotFoundError FileExistsError ModuleNotFoundError NotImplementedError RecursionError ValueError
    BrokenPipeError ConnectionResetError IsADirectoryError NotADirectoryError ResourceWarning unicode basestring long xrange`,
  go: `any append cap clear close comparable complex copy delete error imag len make max min new panic print println real
    recover bool byte rune string int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64
    complex64 complex128`,
  rust: "Result Option Box Vec String Iterator Default Clone Copy From Into TryFrom TryInto Some None Ok Err drop matches assert dbg size_of",
  java: `Object String Record Module Process Thread Runnable Iterable Comparable Cloneable AutoCloseable Character Number
    Math System Class Enum Error Exception Override Deprecated Package Runtime`,
  c: `bool true false NULL MIN MAX min max assert static_assert offsetof alignof nullptr size_t ssize_t PATH_MAX asprintf
    vasprintf snprintf vsnprintf strdup strndup strnlen strlcpy strlcat strcasecmp strncasecmp strptime strsep memmem
    memrchr timegm getline isnan isinf isfinite mkstemp realpath reallocarray setenv gmtime_r localtime_r`,
  ruby: `Object Kernel String Symbol Array Hash Integer Float Numeric Range Regexp Time Date File Dir IO Module Class Proc
    Set Data Struct Comparable Enumerable Exception Logger Test Rack Rails RSpec Minitest Gem URI JSON ENV`,
  php: `Exception Throwable Stringable Countable Iterator Closure Attribute ValueError TypeError str_contains array_is_list
    str_starts_with str_ends_with get_debug_type json_encode json_decode array_key_first array_key_last`,
};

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

export function isBuiltIn(family: Family, name: string): boolean {
  if (family === "javascript" && (name in globalThis || /^(?:HTML|SVG|CSS|DOM)[A-Z]/.test(name))) return true;
  return mentions(BUILT_IN[family] ?? "", name);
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
