//go:build !libtorch

package qe

import "gecrank/internal/torch"

// Neural reports whether this build can train and run the neural variants.
const Neural = false

type networks struct{}

func openNetworks(*Config, []string, torch.Arrays, torch.Device) (*networks, error) {
	return nil, torch.ErrNotBuilt
}

func (*networks) close()                                  {}
func (*networks) addEstimates([][]float64, []Group) error { return torch.ErrNotBuilt }
func (*networks) words([]Group) ([][][]float64, error)    { return nil, torch.ErrNotBuilt }
func (*networks) judge([]Question) ([]Verdict, error)     { return nil, torch.ErrNotBuilt }
func (*training) trainPredictors() error                  { return torch.ErrNotBuilt }
func (*training) trainEstimators() error                  { return torch.ErrNotBuilt }
