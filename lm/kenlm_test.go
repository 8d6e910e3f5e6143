package lm

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gecrank/internal/testutil"
)

// TestExchangeWithKenLM has each tool read the other's binaries of random models.
func TestExchangeWithKenLM(t *testing.T) {
	bin := os.Getenv("KENLM_BIN")
	if bin == "" {
		t.Skip("needs KenLM: set KENLM_BIN to the folder of its programs")
	}
	random := rand.New(rand.NewPCG(5, 6))
	arpa, binary := filepath.Join(t.TempDir(), "model.arpa"), filepath.Join(t.TempDir(), "model.bin")
	write := func(path, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 10 {
		slow := randomModel(random, 2+i%5, true)
		sentences := make([]string, 100)
		for j := range sentences {
			sentences[j] = strings.Join(randomSentence(random), " ")
		}

		write(binary, compiled(t, read(t, slow.arpa())))
		query := exec.Command(filepath.Join(bin, "query"), "-v", "sentence", binary)
		query.Stdin = strings.NewReader(strings.Join(sentences, "\n") + "\n")
		totals := strings.Split(string(testutil.Must(query.Output())), "Total: ")[1:]
		for j, sentence := range sentences {
			got := testutil.Must(strconv.ParseFloat(strings.Fields(totals[j])[0], 32))
			if want := slow.sentence(strings.Fields(sentence)); got != want {
				t.Fatalf("KenLM scores %q as %v with a compiled file, want %v", sentence, got, want)
			}
		}

		write(arpa, slow.arpa())
		for _, flags := range []string{"-p 20 probing", "-S 10M trie", "-S 10M -a 255 -w after trie"} {
			if out, err := exec.Command(filepath.Join(bin, "build_binary"), append(strings.Fields(flags), arpa, binary)...).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			m := read(t, string(testutil.Must(os.ReadFile(binary))))
			for _, sentence := range sentences {
				expectLogProb(t, m, sentence, slow.sentence(strings.Fields(sentence)))
			}
		}
	}
}
