import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";

const [INTEGER, BITS, BYTES, OID, TEXT, TIME, SEQUENCE, SET] = [2, 3, 4, 6, 0x0c, 0x17, 0x30, 0x31];
const DAY_MS = 86_400_000;

/** A self-signed certificate for 127.0.0.1, written by hand since Node can only read them. */
export function makeCertificate(): { key: string; cert: string } {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const oid = (hex: string) => der(OID, Buffer.from(hex, "hex"));
  const ecdsaWithSha256 = der(SEQUENCE, oid("2a8648ce3d040302"));
  const name = der(SEQUENCE, der(SET, der(SEQUENCE, oid("550403"), der(TEXT, Buffer.from("vetdiff test")))));
  const address = der(SEQUENCE, der(0x87, Buffer.of(127, 0, 0, 1)));
  const [version, serial] = [der(0xa0, der(INTEGER, Buffer.of(2))), der(INTEGER, Buffer.of(1))];
  const body = der(
    SEQUENCE,
    ...[version, serial, ecdsaWithSha256, name, der(SEQUENCE, inDays(-1), inDays(1)), name],
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, der(SEQUENCE, der(SEQUENCE, oid("551d11"), der(BYTES, address)))),
  );
  const signature = der(BITS, Buffer.of(0), sign("sha256", body, privateKey));
  return {
    key: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
    cert: new X509Certificate(der(SEQUENCE, body, ecdsaWithSha256, signature)).toString(),
  };
}

function inDays(days: number): Buffer {
  const digits = new Date(Date.now() + days * DAY_MS).toISOString().replace(/\D/g, "");
  return der(TIME, Buffer.from(`${digits.slice(2, 14)}Z`));
}

function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const size =
    length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.of(tag, ...size), content]);
}
