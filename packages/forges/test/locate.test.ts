import { expect, test } from "vitest";
import { locatePull, type PullRequestLocation } from "../src/locate.js";

function locate(given: PullRequestLocation, env = {}, ...urls: string[]): string {
  const remotes = urls.map((url, at) => ({ name: ["origin", "upstream"][at] ?? "", url }));
  const { kind, url, repo, number } = locatePull(given, env, remotes);
  return `${kind} ${url} ${repo} ${number}`;
}

test.each([
  ["git@github.com:acme/shop.git", "github https://github.com acme/shop"],
  ["ssh://git@ssh.github.com:443/acme/shop", "github https://github.com acme/shop"],
  ["https://me:word@acme.ghe.com/acme/shop.git/", "github https://acme.ghe.com acme/shop"],
  ["git@gitlab.com:group/sub/shop.git", "gitlab https://gitlab.com group/sub/shop"],
  ["https://codeberg.org/acme/shop", "gitea https://codeberg.org acme/shop"],
  ["https://acme@dev.azure.com/acme/My%20Team/_git/shop", "azure https://dev.azure.com acme/My Team/shop"],
  ["git@ssh.dev.azure.com:v3/acme/team/shop", "azure https://dev.azure.com acme/team/shop"],
  ["https://acme.visualstudio.com/DefaultCollection/_git/shop", "azure https://dev.azure.com acme/shop/shop"],
])("the remote %s", (url, place) => {
  expect(locate({ pr: "#7" }, {}, url)).toBe(`${place} 7`);
});

test.each([
  ["https://git.example/acme/shop/pull/7/files", "github https://git.example acme/shop"],
  ["https://github.com/acme/shop/pulls/7", "github https://github.com acme/shop"],
  ["http://git.example:3000/acme/shop/pulls/7", "gitea http://git.example:3000 acme/shop"],
  ["https://git.example/a/b/shop/-/merge_requests/7#note_1", "gitlab https://git.example a/b/shop"],
  ["https://dev.azure.com/acme/team/_git/shop/pullrequest/7", "azure https://dev.azure.com acme/team/shop"],
])("the link %s", (pr, place) => {
  expect(locate({ pr }, {}, "git@gitlab.com:other/one.git")).toBe(`${place} 7`);
});

const ACTIONS = {
  GITHUB_REPOSITORY: "acme/shop",
  GITHUB_SERVER_URL: "https://git.example",
  GITHUB_REF: "refs/pull/7/merge",
};
const PIPELINES = {
  SYSTEM_COLLECTIONURI: "https://dev.azure.com/acme/",
  SYSTEM_PULLREQUEST_PULLREQUESTID: "7",
};

test.each([
  ["github https://git.example acme/shop", ACTIONS],
  ["gitea https://git.example acme/shop", { ...ACTIONS, GITEA_ACTIONS: "true" }],
  [
    "gitlab https://git.example/lab acme/shop",
    {
      CI_SERVER_URL: "https://git.example/lab",
      CI_PROJECT_PATH: "fork/shop",
      CI_MERGE_REQUEST_PROJECT_PATH: "acme/shop",
      CI_MERGE_REQUEST_IID: "7",
    },
  ],
  [
    "azure https://dev.azure.com acme/My Team/shop",
    { ...PIPELINES, SYSTEM_TEAMPROJECT: "My Team", BUILD_REPOSITORY_NAME: "shop" },
  ],
  [
    "github https://github.com acme/shop",
    {
      ...PIPELINES,
      BUILD_REPOSITORY_PROVIDER: "GitHub",
      BUILD_REPOSITORY_URI: "https://github.com/acme/shop",
      SYSTEM_PULLREQUEST_PULLREQUESTID: "123456",
      SYSTEM_PULLREQUEST_PULLREQUESTNUMBER: "7",
    },
  ],
])("CI at %s", (place, env) => {
  expect(locate({}, env)).toBe(`${place} 7`);
});

test("flags beat clues, upstream beats origin, and a remote that makes no sense is passed over", () => {
  const [fork, upstream] = ["git@github.com:me/shop", "git@github.com:acme/shop"];
  expect(locate({ pr: 7 }, {}, fork, upstream)).toBe("github https://github.com acme/shop 7");
  expect(locate({ pr: 7 }, {}, fork, "https://x.example/100%/y")).toBe("github https://github.com me/shop 7");
  expect(locate({ pr: 7, repo: "a/b", forgeUrl: "https://git.example/api/v3/" }, {}, fork)).toBe(
    "github https://git.example a/b 7",
  );
  expect(
    locate({ pr: 7, forge: "gitea", forgeUrl: "https://x.example/git" }, {}, "https://x.example/git/a/b"),
  ).toBe("gitea https://x.example/git a/b 7");
  expect(locate({ pr: 7, repo: "a/b" }, { GITHUB_API_URL: "https://git.example/api/v3" })).toBe(
    "github https://git.example a/b 7",
  );
});

test("nothing is guessed", () => {
  expect(() => locate({ pr: 7 }, {}, "git@github.example:a/b")).toThrow("what kind of host");
  expect(() => locate({ pr: 7 })).toThrow("which repository");
  expect(() => locate({ repo: "other/one" }, ACTIONS)).toThrow("its number is not known");
  expect(() => locate({ pr: "0", repo: "a/b" })).toThrow("not a pull request's number");
  expect(() => locate({ pr: 7, repo: "../b" })).toThrow("not a repository's name");
  expect(() => locate({ pr: 7, forgeUrl: "https://a:b@x.example" })).toThrow("without a login");
  expect(() => locate({ pr: "https://a:b@x.example/issues/7" })).toThrow(/^https:\/\/x\.example\/issues/);
});

test.each([
  ["https://h.example/tfs/Coll/P/_git/app", undefined, "/tfs Coll/P/app"],
  ["https://h.example/tfs/Coll/P/_git/app", "/tfs", "/tfs Coll/P/app"],
  ["https://h.example/tfs/Coll/P/_git/app", "/tfs/Coll", "/tfs Coll/P/app"],
  ["ssh://h.example:22/Coll/P/_git/app", "/tfs/coll/", "/tfs Coll/P/app"],
  ["https://h.example/Coll/P/_git/app", "/Coll", " Coll/P/app"],
  ["https://h.example/Coll/_git/app", undefined, " Coll/app/app"],
  ["https://h.example/tfs/Coll/_git/app", undefined, "/tfs Coll/app/app"],
  ["https://h.example/tfs/Coll/_git/app", "/tfs/Coll", "/tfs Coll/app/app"],
  ["https://h.example/code/Coll/_git/app", "/code/Coll", "/code Coll/app/app"],
])("an Azure DevOps Server's remote %s under %s", (remote, below, place) => {
  const forgeUrl = below && `https://h.example${below}`;
  expect(locate({ pr: 7, forge: "azure", forgeUrl }, {}, remote)).toBe(`azure https://h.example${place} 7`);
});

test("a remote's path does not make its host Azure DevOps", () => {
  for (const path of ["tfs/Coll/P/_git/app", "my_git/app"])
    expect(() => locate({ pr: 7 }, {}, `https://h.example/${path}`)).toThrow("what kind of host");
  expect(locate({ pr: 7 }, {}, "https://github.com/my_git/app")).toBe(
    "github https://github.com my_git/app 7",
  );
  expect(locate({ pr: 7, forge: "gitlab" }, {}, "https://h.example/a/_git/app")).toBe(
    "gitlab https://h.example a/_git/app 7",
  );
  const server = { ...PIPELINES, SYSTEM_COLLECTIONURI: "https://h.example/tfs/Coll/" };
  expect(locate({}, { ...server, SYSTEM_TEAMPROJECT: "P", BUILD_REPOSITORY_NAME: "app" })).toBe(
    "azure https://h.example/tfs Coll/P/app 7",
  );
});

test("a link to a host under a subpath", () => {
  const [url, pr] = ["https://h.example/lab", "https://h.example/lab/a/b/-/merge_requests/7"];
  expect(locate({ pr, forgeUrl: `${url}/api/v4` })).toBe(`gitlab ${url} a/b 7`);
  expect(locate({ pr }, { CI_SERVER_URL: url, CI_PROJECT_PATH: "c/d" })).toBe(`gitlab ${url} a/b 7`);
  expect(locate({ pr: `${url}/a/b/pulls/7` })).toBe(`gitea ${url} a/b 7`);
  expect(locate({ pr: `${url}/Coll/P/_git/app/pullrequest/7`, forgeUrl: `${url}/Coll` })).toBe(
    `azure ${url} Coll/P/app 7`,
  );
});
