//go:build !libtorch

package neural

import "gecrank/internal/torch"

type network struct{}

func (*Model) load(string, torch.Device) error { return torch.ErrNotBuilt }
func (*network) close()                        {}
func (*network) run(func(scorer)) error        { return torch.ErrNotBuilt }
