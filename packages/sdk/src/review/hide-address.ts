import { isVetdiffError, type Model, VetdiffError } from "@vetdiff/core";

const URL_OR_IP_ADDRESS = /https?:\/\/[^\s"']*[^\s"'.,:]|\b\d{1,3}(\.\d{1,3}){3}(:\d+)?/;

/** The same model, whose errors do not tell where its server is. `baseUrl` is the configured endpoint. */
export function hideAddress(model: Model, baseUrl: string): Model {
  const hostname = (URL.parse(baseUrl)?.hostname || baseUrl).replace(/\W/g, "\\$&");
  const address = new RegExp(`${URL_OR_IP_ADDRESS.source}|(?<!\\w)${hostname}(:\\d+)?(?!\\w)`, "g");
  const hide = (text: string) => text.replace(address, "[model server]");
  return {
    id: model.id,
    async complete(request) {
      try {
        return await model.complete({
          ...request,
          onRetry: (retry) => request.onRetry?.({ ...retry, reason: hide(retry.reason) }),
        });
      } catch (cause) {
        if (!isVetdiffError(cause)) throw cause;
        throw new VetdiffError(cause.code, hide(cause.message), { hint: cause.hint, cause });
      }
    },
  };
}
