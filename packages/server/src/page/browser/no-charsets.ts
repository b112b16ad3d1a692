// Stands in for jschardet and iconv-lite. The page gives the diff parser only strings, so it never decodes.
export const chardet = undefined;
export default undefined;
