/** A test file for each framework. `HEAD` is the line above the first test, and `BODY` its first statement. */
export const SAMPLES = {
  "a.test.ts": `describe("cart", () => {
  HEAD
  it("adds prices", function () {
    BODY
    expect(total([1, 2])).toBe(3);
    expect(count([7])).toBe(1);
  });
});`,
  "test_a.py": `class TestCart:
    HEAD
    def test_adds(self):
        BODY
        assert total([1, 2]) == 3
        assert count([7]) == 1`,
  "a_test.go": `package cart
HEAD
func TestAdds(t *testing.T) {
	BODY
	assert.Equal(t, 3, Total(1, 2))
	assert.Equal(t, 1, Count(7))
}`,
  "src/a.rs": `mod tests {
    #[tokio::test] HEAD
    async fn adds() {
        BODY
        assert_eq!(total(1, 2), 3);
        assert_eq!(count(7), 1);
    }
}`,
  "ATest.java": `class ATest {
  @Test HEAD
  public void adds() {
    BODY
    assertEquals(3, total(1, 2));
    assertEquals(1, count(7));
  }
}`,
  "ATest.kt": `class ATest {
  @Test HEAD
  fun \`adds prices\`() {
    BODY
    assertEquals(3, total(1, 2))
    assertEquals(1, count(7))
  }
}`,
  "a_test.cc": `#include "cart.h"
HEAD
TEST(Cart, Adds) {
  BODY
  EXPECT_EQ(total(1, 2), 3);
  EXPECT_EQ(count(7), 1);
}`,
  "ATests.cs": `class ATests {
  [Fact] HEAD
  public void Adds() {
    BODY
    Assert.Equal(3, Total(1, 2));
    Assert.Equal(1, Count(7));
  }
}`,
  "a_spec.rb": `RSpec.describe Cart do
  HEAD
  it "adds prices" do
    BODY
    expect(total(1, 2)).to eq(3)
    expect(count(7)).to eq(1)
  end
end`,
  "ATest.php": `<?php class ATest extends TestCase {
  HEAD
  public function testAdds(): void {
    BODY
    $this->assertSame(3, total(1, 2));
    $this->assertSame(1, count(7));
  }
}`,
  "b_test.go": `package cart
var _ = Describe("cart", func() {
	It("adds prices", func() {
		BODY
		Expect(Total(1, 2)).To(Equal(3))
		Expect(Count(7)).To(Equal(1))
	})
})`,
  "BTest.php": `<?php
HEAD
it('adds prices', function () {
  BODY
  expect(total(1, 2))->toBe(3);
  expect(count(7))->toBe(1);
});`,
};

export type Sample = keyof typeof SAMPLES;
export type Edit = [sample: Sample, from: string | RegExp, to: string];

export function fill(text: string): string {
  return `${text.replace(/ *(?:HEAD|BODY)/g, "").replace(/^\t+$/gm, "")}\n`;
}

/** The files before and after, each edit in a folder of its own and with its own words. */
export function edited(edits: readonly Edit[]) {
  const before: Record<string, string> = {};
  const after: Record<string, string> = {};
  for (const [index, [sample, from, to]] of edits.entries()) {
    const own = (text: string) => fill(text).replace(/\b(?:total|count)\b|adds/gi, `$&${index}`);
    before[`${index}/${sample}`] = own(SAMPLES[sample]);
    after[`${index}/${sample}`] = own(SAMPLES[sample].replace(from, to));
  }
  return { before, after };
}
