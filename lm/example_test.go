package lm_test

import (
	"fmt"
	"log"
	"strings"

	"gecrank/lm"
)

func Example() {
	model, err := lm.Open("testdata/tiny.arpa")
	if err != nil {
		log.Fatal(err)
	}
	scorer := model.NewScorer()
	for _, hypothesis := range []string{"She walk to school every days .", "She walks to school every day ."} {
		score, err := scorer.Sentence(strings.Fields(hypothesis))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.2f, %d unknown: %s\n", score.LogProb, score.Unknown, hypothesis)
	}
	if err := model.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// -8.80, 1 unknown: She walk to school every days .
	// -2.22, 0 unknown: She walks to school every day .
}
