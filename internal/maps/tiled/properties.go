package tiled

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"math"
	"strconv"

	"github.com/coyote/coyote/internal/maps/editor"
)

// properties holds custom properties as editor.Label describes them.
type properties map[string]any

func (p *properties) UnmarshalJSON(data []byte) error {
	if data[0] == '{' { // before 1.2
		return json.Unmarshal(data, (*map[string]any)(p))
	}
	var list []struct {
		Name, Type string
		Value      any
	}
	err := json.Unmarshal(data, &list)
	*p = properties{}
	for _, property := range list {
		(*p)[property.Name] = plain(property.Type, property.Value)
	}
	return err
}

// plain takes the items of a JSON list out of their {type, value} wrappers.
func plain(kind string, value any) any {
	if items, ok := value.([]any); ok && kind == "list" {
		for i, item := range items {
			if wrapper, ok := item.(map[string]any); ok {
				kind, _ := wrapper["type"].(string)
				items[i] = plain(kind, wrapper["value"])
			}
		}
	}
	return value
}

type xmlProperty struct {
	Name    string        `xml:"name,attr"`
	Type    string        `xml:"type,attr"`
	Value   string        `xml:"value,attr"`
	Body    string        `xml:",chardata"`
	Members properties    `xml:"properties"`
	Items   []xmlProperty `xml:"item"`
}

func (p *properties) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		List []xmlProperty `xml:"property"`
	}
	err := d.DecodeElement(&element, &start)
	if err != nil {
		return err
	}
	*p = properties{}
	for _, property := range element.List {
		if (*p)[property.Name], err = property.value(); err != nil {
			return fmt.Errorf("property %.60q: %w", property.Name, err)
		}
	}
	return nil
}

func (p xmlProperty) value() (value any, err error) {
	text := cmp.Or(p.Value, p.Body)
	switch p.Type {
	case "bool":
		return strconv.ParseBool(cmp.Or(text, "false"))
	case "int", "float", "object":
		n, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return nil, fmt.Errorf("%.40q is not a number", text)
		}
		return n, nil
	case "class":
		members := map[string]any{}
		maps.Copy(members, p.Members)
		return members, nil
	case "list":
		items := make([]any, len(p.Items))
		for i, item := range p.Items {
			if items[i], err = item.value(); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	return text, nil
}

// inherit fills in what a label leaves out from that of its template or tile.
func (r *reader) inherit(own, base editor.Label) (editor.Label, error) {
	own.Name, own.Class = cmp.Or(own.Name, base.Name), cmp.Or(own.Class, base.Class)
	switch {
	case len(own.Properties) == 0:
		own.Properties = base.Properties
	case len(base.Properties) > 0:
		if err := r.spend(propertyBytes * (len(own.Properties) + len(base.Properties))); err != nil {
			return own, err
		}
		merged := maps.Clone(base.Properties)
		maps.Copy(merged, own.Properties)
		own.Properties = merged
	}
	return own, nil
}
