package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/pflag"

	"gecrank/internal/files"
	"gecrank/lm"
)

func init() {
	register(command{
		name:     "lm score",
		usage:    "--lm FILE [flags] [TEXT]",
		summary:  "Give each sentence's log10 probability, token count and unknown words",
		example:  "lm score --lm native.arpa.gz essays.txt",
		required: []string{"lm"},
		maxArgs:  1,
		setup: func(flags *pflag.FlagSet) action {
			path := flags.String("lm", "", "the model: an ARPA `FILE` or a binary one")
			words := flags.Bool("words", false, "add a field per word: the word, the length matched (0 if unknown) and its log10 probability")
			summary := flags.Bool("summary", false, "print the perplexity and counts of the whole text, and nothing per sentence")
			return func(c *console, args []string) error {
				format := appendSentenceScore
				switch {
				case *words && *summary:
					return usagef("choose one of --words and --summary")
				case *words:
					format = appendWordScores
				case *summary:
					format = func(out []byte, _ *lm.ScoredLine) []byte { return out }
				}
				totals, err := scoreWithLM(c, *path, inputPath(args), format)
				if err == nil && *summary {
					c.printf("Sentences\t%d\nTokens\t%d\nUnknown\t%d\nLog10 probability\t%.6f\nPerplexity\t%.6f\nPerplexity without unknown\t%.6f\n",
						totals.Sentences, totals.Tokens, totals.Unknown, totals.LogProb, totals.Perplexity(), totals.KnownPerplexity())
				}
				return err
			}
		},
	})
}

func scoreWithLM(c *console, modelPath, textPath string, format func([]byte, *lm.ScoredLine) []byte) (lm.Totals, error) {
	if err := checkInputs(modelPath, textPath); err != nil {
		return lm.Totals{}, err
	}
	text, err := files.OpenLines(textPath)
	if err != nil {
		return lm.Totals{}, err
	}
	defer text.Close()
	model, err := lm.Open(modelPath)
	if err != nil {
		return lm.Totals{}, err
	}
	defer model.Close() //nolint:errcheck // it was only read
	c.warn(model.Warnings()...)
	return model.ScoreText(flushing{c}, text, format)
}

func appendSentenceScore(out []byte, line *lm.ScoredLine) []byte {
	out = strconv.AppendFloat(out, line.LogProb, 'f', 6, 64)
	out = strconv.AppendInt(append(out, '\t'), int64(line.Totals.Tokens), 10)
	out = strconv.AppendInt(append(out, '\t'), int64(line.Unknown), 10)
	return append(out, '\n')
}

func appendWordScores(out []byte, line *lm.ScoredLine) []byte {
	out = appendSentenceScore(out, line)
	out = out[:len(out)-1]
	for i, w := range line.Words {
		word := lm.EndSentence
		if i < len(line.Tokens) {
			word = line.Tokens[i]
		}
		if w.Unknown {
			w.Length = 0
		}
		out = fmt.Appendf(out, "\t%s %d %.6f", word, w.Length, w.LogProb)
	}
	return append(out, '\n')
}
