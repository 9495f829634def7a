mx_layer(mx_proto proto PkgConfig::GLIB PkgConfig::JANSSON)
