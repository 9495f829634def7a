/* Holds the served OpenAPI file against the tables of routes and options, and against replies. */
#include "server/api/request.h"
#include "tests/api/support/server.h"

MX_SERVER_SUITE(openapi);

#define RUN_HELPER(...)                                                                            \
    MX_RUN("/usr/bin/python3", mx_scratch_format("%s/openapi.py", MX_TEST_SOURCE), __VA_ARGS__)

static json_t *fetch_description(void)
{
    mx_scratch_write("openapi.yaml", mx_get("/v1/openapi.yaml")->body);
    const mx_program *helper = RUN_HELPER("openapi.yaml");
    MX_ASSERT_EXIT(helper, 0);
    return mx_scratch_json(json_loads(helper->out, 0, NULL));
}

/* Both make {"METHOD PATH": {PARAMETER: true}}. */
static json_t *routes_as_declared(void)
{
    json_t *routes = mx_scratch_json(json_object());
    for (const mx_route *route = mx_routes; route->path; route++) {
        json_t *names = json_object();
        for (const char *const *name = route->parameters; *name; name++)
            json_object_set_new(names, *name, json_true());
        for (const mx_option *option = mx_option_table; route->takes_task && option->name; option++)
            json_object_set_new(names, option->name, json_true());
        json_object_set_new(routes, mx_scratch_format("%s %s", route->method, route->path), names);
    }
    return routes;
}

static json_t *query_parameters(json_t *description, const json_t *operation)
{
    json_t *names = json_object();
    const json_t *parameters = json_object_get(operation, "parameters");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *parameter = json_array_get(parameters, i);
        if (json_object_get(parameter, "$ref"))
            parameter = mx_at(description, mx_wire_text(parameter, "$ref") + strlen("#/"));
        if (mx_wire_is(parameter, "in", "query"))
            json_object_set_new(names, mx_wire_text(parameter, "name"), json_true());
    }
    return names;
}

static json_t *routes_as_described(json_t *description)
{
    json_t *routes = mx_scratch_json(json_object());
    const char *path = NULL;
    json_t *item = NULL;
    json_object_foreach(json_object_get(description, "paths"), path, item)
    {
        for (const char **method = MX_WORDS("GET", "POST", "PUT", "PATCH", "DELETE"); *method;
             method++) {
            g_autofree char *key = g_ascii_strdown(*method, -1);
            if (json_object_get(item, key))
                json_object_set_new(routes, mx_scratch_format("%s %s", *method, path),
                                    query_parameters(description, json_object_get(item, key)));
        }
    }
    return routes;
}

Test(openapi, describes_each_route_and_parameter_and_no_other)
{
    json_t *described = routes_as_described(fetch_description());
    MX_ASSERT_AT(described, "", mx_scratch_keep(mx_wire_dump(routes_as_declared()), g_free));
}

Test(openapi, gives_each_option_its_type_range_and_default)
{
    json_t *description = fetch_description();
    json_t *options = mx_at(mx_get("/v1/engines")->json, "options");
    cr_assert_gt(json_array_size(options), 0);
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        const char *name = mx_wire_text(option, "name");
        const json_t *schema =
            mx_at(description, mx_scratch_format("components/parameters/%s/schema", name));
        for (const char **key = MX_WORDS("type", "default", "minimum", "maximum"); *key; key++) {
            const json_t *offered = json_object_get(option, *key);
            const json_t *described = json_object_get(schema, *key);
            cr_assert(!offered == !described &&
                          json_number_value(offered) == json_number_value(described) &&
                          mx_wire_is(schema, *key, mx_wire_text(option, *key)),
                      "the %s of %s", *key, name);
        }
    }
}

static const mx_program *check_schema(const char *schema, const json_t *value)
{
    cr_assert_eq(json_dump_file(value, "value.json", 0), 0);
    return RUN_HELPER("openapi.yaml", schema, "value.json");
}

Test(openapi, replies_conform_to_their_schemas)
{
    fetch_description();
    json_t *job = mx_await_job(mx_submit("counter.moxi", ""));
    MX_ASSERT_EXIT(check_schema("Job", job), 0);
    MX_ASSERT_EXIT(check_schema("Job", mx_await_job(mx_submit("factors.moxi", "timeout=0.1"))), 0);
    MX_ASSERT_EXIT(check_schema("Page", mx_get("/v1/jobs?limit=1")->json), 0);
    MX_ASSERT_EXIT(check_schema("Description", mx_get("/v1/engines")->json), 0);
    MX_ASSERT_EXIT(check_schema("Health", mx_get("/healthz")->json), 0);
    MX_ASSERT_EXIT(check_schema("Workers", mx_get("/v1/workers")->json), 0);
    MX_ASSERT_EXIT(
        check_schema("Outline", mx_expect(200, "POST", "/v1/validate", mx_task("counter.moxi"))),
        0);
    MX_ASSERT_EXIT(
        check_schema("Problem", mx_expect(422, "POST", "/v1/jobs", mx_task("misspelt.moxi"))), 0);

    json_object_del(mx_at(job, "results/0"), "certificate");
    MX_ASSERT_HAS(check_schema("Job", job)->err, "ValidationError");
}
