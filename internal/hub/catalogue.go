package hub

import "strings"

// A Model is a sentence encoder on the hub, pinned so that everyone who asks
// for it gets the same bytes.
type Model struct {
	// Name is what users call it.
	Name string
	// About says, in a line, why one would pick it.
	About    string
	Repo     string
	Revision string
	Files    []File
}

// A File is one file of a model.
type File struct {
	// Path is inside the repository, with forward slashes.
	Path   string
	Size   int64
	SHA256 string
}

// Size returns the number of bytes in all of the model's files.
func (m Model) Size() int64 {
	var size int64
	for _, f := range m.Files {
		size += f.Size
	}
	return size
}

// Megabytes returns [Model.Size] for people, rounded up.
func (m Model) Megabytes() int64 { return (m.Size() + 999_999) / 1_000_000 }

// Files that several models share.
var (
	bertVocab   = File{"vocab.txt", 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"}
	meanPooling = File{"1_Pooling/config.json", 190, "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"}
)

// Default is the model used when none is named.
var Default = Model{
	Name:     "all-MiniLM-L6-v2",
	About:    "English, 6 layers; the quickest",
	Repo:     "sentence-transformers/all-MiniLM-L6-v2",
	Revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
	Files: []File{
		{"config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
		{"tokenizer_config.json", 350, "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b"},
		{"sentence_bert_config.json", 53, "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"},
		meanPooling,
		bertVocab,
		{"model.safetensors", 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
	},
}

// Catalogue is every model that can be fetched by name, the default first.
var Catalogue = []Model{
	Default,
	{
		Name:     "all-MiniLM-L12-v2",
		About:    "English, 12 layers; half the speed",
		Repo:     "sentence-transformers/all-MiniLM-L12-v2",
		Revision: "a50ef00143b4d5391434df20ae11632588ac25be",
		Files: []File{
			{"config.json", 615, "bc451f333af67312ba0de5018ef1c9ba663cb18549443e568f0bd35262dc1c48"},
			{"tokenizer_config.json", 352, "fba7637034542f691ef4b1ad735d664971e8d9723012a1973d4ee985742e8e72"},
			{"sentence_bert_config.json", 53, "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"},
			meanPooling,
			bertVocab,
			{"model.safetensors", 133466304, "d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542"},
		},
	},
	{
		Name:     "e5-small-v2",
		About:    "English, 12 layers; trained for search",
		Repo:     "intfloat/e5-small-v2",
		Revision: "ffb93f3bd4047442299a41ebb6fa998a38507c52",
		Files: []File{
			{"config.json", 615, "5dfb0363cd0243be179c03bcaafd1542d0fbb95e8cbcf575fff3e229342adc2f"},
			{"tokenizer_config.json", 314, "ae83fa6ca0333117ff12606020af925d648667ef70d92ff7f27d781ba0ca4544"},
			{"sentence_bert_config.json", 57, "948201d8329907aae938fa62f9ceeed53f5694dacc2b87b9f3b78b37ee986529"},
			{"1_Pooling/config.json", 200, "987f7a67a38fa564c849bb5d277c52ab9088a84368fc0be31a354125aebb12a0"},
			bertVocab,
			{"model.safetensors", 133466304, "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1"},
		},
	},
}

// Lookup finds a model in the catalogue by its name or its repository, in any
// case. The empty name is [Default].
func Lookup(name string) (Model, bool) {
	for _, m := range Catalogue {
		if name == "" || strings.EqualFold(name, m.Name) || strings.EqualFold(name, m.Repo) {
			return m, true
		}
	}
	return Model{}, false
}

// Names returns the names in the catalogue.
func Names() []string {
	names := make([]string, len(Catalogue))
	for i, m := range Catalogue {
		names[i] = m.Name
	}
	return names
}
