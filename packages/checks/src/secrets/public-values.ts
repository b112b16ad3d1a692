import { isPublicJwt } from "./jwts.js";
import type { Secret } from "./secret.js";
import { textBefore } from "./surroundings.js";

const PUBLISHABLE = /^(?:pk_(?:live|test)_|pk\.eyJ|sb_publishable_|phc_|6L[\w-]{38}$|age1|ssh-)/;
/** As written by sops, Jasypt, Ansible, dotenvx, Vault, Spring, Sealed Secrets and the password hashes. */
const ENCRYPTED =
  /^(?:ENC[[(]|!vault|\$ANSIBLE_VAULT|encrypted:|vault:v\d|\{cipher\}|Ag[A-D][\w+/]{300}|\$(?:2[aby]|argon2\w+)\$)/;
const PUBLIC_NAME =
  /(?:public|publishable|site|anon)[_-]?(?:key|token)\W{1,8}$|\bsecure: ["']?$|ENC[[(][^\])]*$/i;
const PRESIGNED = /(?:Credential|AWSAccessKeyId)(?:=|%3D)$|x-amz-credential\W{1,12}$/i;
const FIREBASE_FIELD = /\b(?:api_?key|current_key|google_api_key)\W{1,8}(?:key>\s*<)?(?:string>)?$/i;
const FIREBASE_CONFIG =
  /firebase|auth_?domain|messaging_?sender|storage_?bucket|mobilesdk_app_id|GCM_SENDER_ID|google-services/i;
const BROWSER_KEY =
  /firebase\w{0,20}key\W{1,8}$|maps\.googleapis\.com\/maps\/api\/js\S*$|android\.(?:geo|maps\.v2)\.API_KEY"\s+android:value="$/i;

/** Whether something that looks like a secret is meant to be published, or is encrypted. */
export function isPublicOrEncrypted({ start, end, confidence }: Secret, text: string, path: string): boolean {
  const value = text.slice(start, end);
  const before = textBefore(text, start, 1);
  if (value.startsWith("eyJ")) return isPublicJwt(value);
  if (/^A[KS]IA/.test(value)) return PRESIGNED.test(before);
  if (value.startsWith("AIza")) {
    // The same shape opens paid APIs, so it is public only as a field of a Firebase app's configuration.
    const around = `${path} ${text.slice(Math.max(0, start - 300), end + 300)}`;
    return BROWSER_KEY.test(before) || (FIREBASE_FIELD.test(before) && FIREBASE_CONFIG.test(around));
  }
  if (ENCRYPTED.test(value)) return true;
  // A name cannot make a token of a known shape public.
  return confidence !== "certain" && (PUBLISHABLE.test(value) || PUBLIC_NAME.test(before));
}
