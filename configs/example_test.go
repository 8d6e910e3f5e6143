package configs_test

import (
	"fmt"

	"gecrank/configs"
	"gecrank/rerank"
)

// A preset is the text of a model file, and a start for one's own.
func Example() {
	document, _ := configs.Models.Preset("nus")
	model, _ := rerank.Parse(document, "nus", ".")
	for _, feature := range model.Features {
		fmt.Println(feature.Type())
	}
	// Output:
	// decoder
	// edits
	// length
}
