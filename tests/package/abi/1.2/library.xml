<abi-corpus version='2.1' soname='libbroadphase.so.1'>
  <elf-function-symbols>
    <elf-symbol name='bp_aabb_from_doubles' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabb_from_sphere' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabb_grow' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabb_sweep' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabb_transform' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabbs_from_doubles' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabbs_from_spheres' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabbs_transform' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_hits_create' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_hits_destroy' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_hits_error' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_hits_lists' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_hits_trim' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_kernel_name' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_neighbors_create' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_neighbors_destroy' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_neighbors_error' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_neighbors_lists' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_neighbors_span' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_neighbors_trim' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_neighbors_vectors' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_boundaries' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_boundaries_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_box_sectors' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_cap_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_counts' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_error' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_find' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_find_boxes' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_look_at' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_look_at_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_members' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_reset' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_sector' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_sector_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_flags' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_jitter' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_jitter_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_margin' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_margin_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_seed' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_view' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_view_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_trim' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_view' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_view_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_clear' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_contains' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_diff' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_error' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_get_value' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_insert' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_kind' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_narrow_to_spheres' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_partners' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_remove' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_set_value' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_sort' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_span' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pairs_trim' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pool_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pool_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pool_threads' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_cap_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_error' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find_between' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find_boxes' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find_edges' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find_mesh' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find_nearest' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find_neighbors' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find_spheres' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_next_axis' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_set_axis' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_set_flags' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_set_margin' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_set_margin_double' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_trim' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_variances' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_visit' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_visit_between' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_visit_boxes' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_visit_mesh' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_visit_neighbors' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_visit_spheres' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_status_string' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_version' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_add' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_add_boxes' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_allow' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_begun' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_box_count' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_cap_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_cast_any' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_cast_box' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_cast_first' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_cast_ray' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_clear' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_create_typed' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_dimensions' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_ended' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_error' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_exclude' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_exclusions' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_get' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_get_boxes' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_ids' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_load' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_margin' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_memory' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_move' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_move_boxes' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_nearest' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_overlap_any' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_overlap_boxes' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_overlap_spheres' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_pair_count' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_pairs' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_partners' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_prepare_queries' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_box' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_frustum' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_nearest' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_planes' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_sphere' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_remove' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_reserve' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_save' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_set_filters' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_set_margin' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_set_margin_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_set_skin' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_set_skin_double' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_skin' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_trim' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_type' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_update' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_visit' version='BROADPHASE_1.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_visit_box' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_visit_cast' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_visit_frustum' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_visit_planes' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_visit_sphere' version='BROADPHASE_1.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='names.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' filepath='types.h' line='41' column='1' id='33f57a65'/>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' filepath='types.h' line='42' column='1' id='62f1140c'/>
    <typedef-decl name='bp_status' type-id='3ff5601b' filepath='core.h' line='69' column='1' id='e83cf0d5'/>
    <typedef-decl name='int32_t' type-id='33f57a65' filepath='stdint-intn.h' line='26' column='1' id='3ff5601b'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' filepath='stdint-uintn.h' line='26' column='1' id='8f92235e'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <function-decl name='bp_version' mangled-name='bp_version' filepath='names.c' line='4' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_version@@BROADPHASE_1.0'>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_status_string' mangled-name='bp_status_string' filepath='names.c' line='6' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_status_string@@BROADPHASE_1.0'>
      <parameter type-id='e83cf0d5' name='status' filepath='names.c' line='6' column='1'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='bp_kernel_name' mangled-name='bp_kernel_name' filepath='names.c' line='18' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_kernel_name@@BROADPHASE_1.0'>
      <parameter type-id='3ff5601b' name='kernel' filepath='names.c' line='18' column='1'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='pool.c' language='LANG_C11'>
    <class-decl name='bp_scheduler' size-in-bits='128' is-struct='yes' visibility='default' filepath='core.h' line='137' column='1' id='97e0c7b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='66050539' visibility='default' filepath='core.h' line='140' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default' filepath='core.h' line='141' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_scheduler' type-id='97e0c7b5' filepath='core.h' line='142' column='1' id='6646f7a8'/>
    <pointer-type-def type-id='6646f7a8' size-in-bits='64' id='8e382875'/>
    <qualified-type-def type-id='6646f7a8' const='yes' id='80eb9ed8'/>
    <pointer-type-def type-id='80eb9ed8' size-in-bits='64' id='e4eb36f6'/>
    <pointer-type-def type-id='609191f2' size-in-bits='64' id='76794904'/>
    <pointer-type-def type-id='f8d73465' size-in-bits='64' id='66050539'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='bp_pool_create' mangled-name='bp_pool_create' filepath='pool.c' line='154' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pool_create@@BROADPHASE_1.0'>
      <parameter type-id='8f92235e' name='threads' filepath='pool.c' line='154' column='1'/>
      <parameter type-id='8e382875' name='out' filepath='pool.c' line='154' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pool_threads' mangled-name='bp_pool_threads' filepath='pool.c' line='180' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pool_threads@@BROADPHASE_1.0'>
      <parameter type-id='e4eb36f6' name='pool' filepath='pool.c' line='180' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_pool_destroy' mangled-name='bp_pool_destroy' filepath='pool.c' line='185' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pool_destroy@@BROADPHASE_1.0'>
      <parameter type-id='8e382875' name='pool' filepath='pool.c' line='185' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='609191f2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='f8d73465'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='76794904'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='box.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='96' id='c723f882'>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
    </array-type-def>
    <class-decl name='bp_aabb' size-in-bits='192' is-struct='yes' visibility='default' filepath='core.h' line='88' column='1' id='f4325392'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='min' type-id='c723f882' visibility='default' filepath='core.h' line='89' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='max' type-id='c723f882' visibility='default' filepath='core.h' line='90' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_sphere' size-in-bits='128' is-struct='yes' visibility='default' filepath='pairs.h' line='37' column='1' id='7ace304d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='center' type-id='c723f882' visibility='default' filepath='pairs.h' line='38' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default' filepath='pairs.h' line='39' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_aabb' type-id='f4325392' filepath='core.h' line='91' column='1' id='a7d9c9c5'/>
    <typedef-decl name='bp_sphere' type-id='7ace304d' filepath='pairs.h' line='40' column='1' id='5b905d5e'/>
    <typedef-decl name='size_t' type-id='f0981eec' filepath='stddef.h' line='214' column='1' id='b59d7dce'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <pointer-type-def type-id='a7d9c9c5' size-in-bits='64' id='0da47660'/>
    <qualified-type-def type-id='a7d9c9c5' const='yes' id='5535c3f5'/>
    <pointer-type-def type-id='5535c3f5' size-in-bits='64' id='02a3580d'/>
    <qualified-type-def type-id='5b905d5e' const='yes' id='27c2a16e'/>
    <pointer-type-def type-id='27c2a16e' size-in-bits='64' id='db63de0c'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <function-decl name='bp_aabb_grow' mangled-name='bp_aabb_grow' filepath='box.c' line='37' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_grow@@BROADPHASE_1.0'>
      <parameter type-id='02a3580d' name='box' filepath='box.c' line='37' column='1'/>
      <parameter type-id='a6c45d85' name='margin' filepath='box.c' line='37' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='37' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabb_sweep' mangled-name='bp_aabb_sweep' filepath='box.c' line='41' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_sweep@@BROADPHASE_1.0'>
      <parameter type-id='02a3580d' name='from' filepath='box.c' line='41' column='1'/>
      <parameter type-id='02a3580d' name='to' filepath='box.c' line='41' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='41' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabb_from_sphere' mangled-name='bp_aabb_from_sphere' filepath='box.c' line='73' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_from_sphere@@BROADPHASE_1.0'>
      <parameter type-id='bc47ccdc' name='center' filepath='box.c' line='73' column='1'/>
      <parameter type-id='a6c45d85' name='radius' filepath='box.c' line='73' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='73' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabbs_from_spheres' mangled-name='bp_aabbs_from_spheres' filepath='box.c' line='77' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabbs_from_spheres@@BROADPHASE_1.1'>
      <parameter type-id='db63de0c' name='spheres' filepath='box.c' line='77' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='box.c' line='77' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='77' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabb_from_doubles' mangled-name='bp_aabb_from_doubles' filepath='box.c' line='108' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_from_doubles@@BROADPHASE_1.0'>
      <parameter type-id='a6370261' name='min' filepath='box.c' line='108' column='1'/>
      <parameter type-id='a6370261' name='max' filepath='box.c' line='108' column='1'/>
      <parameter type-id='a6370261' name='origin' filepath='box.c' line='108' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='108' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabbs_from_doubles' mangled-name='bp_aabbs_from_doubles' filepath='box.c' line='112' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabbs_from_doubles@@BROADPHASE_1.1'>
      <parameter type-id='a6370261' name='edges' filepath='box.c' line='112' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='box.c' line='112' column='1'/>
      <parameter type-id='a6370261' name='origin' filepath='box.c' line='112' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='112' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabb_transform' mangled-name='bp_aabb_transform' filepath='box.c' line='198' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_transform@@BROADPHASE_1.0'>
      <parameter type-id='02a3580d' name='box' filepath='box.c' line='198' column='1'/>
      <parameter type-id='bc47ccdc' name='matrix' filepath='box.c' line='198' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='198' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabbs_transform' mangled-name='bp_aabbs_transform' filepath='box.c' line='202' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabbs_transform@@BROADPHASE_1.1'>
      <parameter type-id='02a3580d' name='boxes' filepath='box.c' line='202' column='1'/>
      <parameter type-id='b59d7dce' name='box_count' filepath='box.c' line='202' column='1'/>
      <parameter type-id='bc47ccdc' name='matrices' filepath='box.c' line='202' column='1'/>
      <parameter type-id='b59d7dce' name='matrix_count' filepath='box.c' line='202' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='203' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lists.c' language='LANG_C11'>
    <class-decl name='bp_neighbor_lists' size-in-bits='384' is-struct='yes' visibility='default' filepath='neighbors.h' line='97' column='1' id='3545d3c4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='entries' type-id='89bc747e' visibility='default' filepath='neighbors.h' line='98' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='starts' type-id='ee21e71c' visibility='default' filepath='neighbors.h' line='99' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='neighbors.h' line='100' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_neighbor_span' size-in-bits='256' is-struct='yes' visibility='default' filepath='neighbors.h' line='89' column='1' id='f3590a93'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pairs' type-id='97de1fdb' visibility='default' filepath='neighbors.h' line='90' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shifts' type-id='1f526493' visibility='default' filepath='neighbors.h' line='91' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='distances' type-id='a6370261' visibility='default' filepath='neighbors.h' line='92' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='neighbors.h' line='93' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_pair' size-in-bits='64' is-struct='yes' visibility='default' filepath='core.h' line='94' column='1' id='0d05d1ec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='a' type-id='8f92235e' visibility='default' filepath='core.h' line='95' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='b' type-id='8f92235e' visibility='default' filepath='core.h' line='96' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_neighbor_lists' type-id='3545d3c4' filepath='neighbors.h' line='101' column='1' id='fba78c53'/>
    <typedef-decl name='bp_neighbor_span' type-id='f3590a93' filepath='neighbors.h' line='94' column='1' id='89bc747e'/>
    <typedef-decl name='bp_neighbors' type-id='fb66e913' filepath='neighbors.h' line='104' column='1' id='b5834f6a'/>
    <typedef-decl name='bp_pair' type-id='0d05d1ec' filepath='core.h' line='97' column='1' id='a502c983'/>
    <pointer-type-def type-id='fba78c53' size-in-bits='64' id='cc5d4212'/>
    <pointer-type-def type-id='b5834f6a' size-in-bits='64' id='edbe5aa3'/>
    <qualified-type-def type-id='a502c983' const='yes' id='b46775b3'/>
    <pointer-type-def type-id='b46775b3' size-in-bits='64' id='97de1fdb'/>
    <qualified-type-def type-id='3ff5601b' const='yes' id='922df12b'/>
    <pointer-type-def type-id='922df12b' size-in-bits='64' id='1f526493'/>
    <qualified-type-def type-id='b59d7dce' const='yes' id='d0fa5dde'/>
    <pointer-type-def type-id='d0fa5dde' size-in-bits='64' id='ee21e71c'/>
    <function-decl name='bp_neighbors_lists' mangled-name='bp_neighbors_lists' filepath='lists.c' line='84' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_neighbors_lists@@BROADPHASE_1.1'>
      <parameter type-id='edbe5aa3' name='neighbors' filepath='lists.c' line='84' column='1'/>
      <parameter type-id='8f92235e' name='side' filepath='lists.c' line='84' column='1'/>
      <parameter type-id='cc5d4212' name='out' filepath='lists.c' line='84' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <class-decl name='bp_neighbors' is-struct='yes' visibility='default' filepath='result.h' line='30' column='1' is-declaration-only='yes' id='fb66e913'/>
  </abi-instr>
  <abi-instr address-size='64' path='result.c' language='LANG_C11'>
    <class-decl name='bp_allocator' size-in-bits='192' is-struct='yes' visibility='default' filepath='core.h' line='128' column='1' id='08df0b8d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='allocate' type-id='71b26e6e' visibility='default' filepath='core.h' line='130' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='1f6ac5aa' visibility='default' filepath='core.h' line='132' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default' filepath='core.h' line='133' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_config' size-in-bits='256' is-struct='yes' visibility='default' filepath='core.h' line='165' column='1' id='3cd171b6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default' filepath='core.h' line='166' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='threads' type-id='8f92235e' visibility='default' filepath='core.h' line='167' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_pairs' type-id='9c313c2d' visibility='default' filepath='core.h' line='168' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='allocator' type-id='e8e68c52' visibility='default' filepath='core.h' line='169' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='scheduler' type-id='e4eb36f6' visibility='default' filepath='core.h' line='170' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_error' size-in-bits='128' is-struct='yes' visibility='default' filepath='core.h' line='174' column='1' id='0269ebbe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='message' type-id='80f4b756' visibility='default' filepath='core.h' line='175' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='b59d7dce' visibility='default' filepath='core.h' line='176' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint64_t' type-id='f0981eec' filepath='types.h' line='45' column='1' id='8910171f'/>
    <typedef-decl name='bp_allocator' type-id='08df0b8d' filepath='core.h' line='134' column='1' id='bac70c3c'/>
    <typedef-decl name='bp_config' type-id='3cd171b6' filepath='core.h' line='171' column='1' id='f128a6a1'/>
    <typedef-decl name='bp_error' type-id='0269ebbe' filepath='core.h' line='177' column='1' id='2d611ecb'/>
    <typedef-decl name='uint64_t' type-id='8910171f' filepath='stdint-uintn.h' line='27' column='1' id='9c313c2d'/>
    <pointer-type-def type-id='edbe5aa3' size-in-bits='64' id='cba885ab'/>
    <qualified-type-def type-id='bac70c3c' const='yes' id='bcd4bd8c'/>
    <pointer-type-def type-id='bcd4bd8c' size-in-bits='64' id='e8e68c52'/>
    <qualified-type-def type-id='f128a6a1' const='yes' id='ca04e851'/>
    <pointer-type-def type-id='ca04e851' size-in-bits='64' id='80b9f9a1'/>
    <qualified-type-def type-id='b5834f6a' const='yes' id='6ae2a93a'/>
    <pointer-type-def type-id='6ae2a93a' size-in-bits='64' id='52d02430'/>
    <pointer-type-def type-id='65c9a2a8' size-in-bits='64' id='1f6ac5aa'/>
    <pointer-type-def type-id='372c10fc' size-in-bits='64' id='71b26e6e'/>
    <function-decl name='bp_neighbors_create' mangled-name='bp_neighbors_create' filepath='result.c' line='50' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_neighbors_create@@BROADPHASE_1.1'>
      <parameter type-id='80b9f9a1' name='config' filepath='result.c' line='50' column='1'/>
      <parameter type-id='cba885ab' name='out' filepath='result.c' line='50' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_neighbors_trim' mangled-name='bp_neighbors_trim' filepath='result.c' line='69' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_neighbors_trim@@BROADPHASE_1.2'>
      <parameter type-id='edbe5aa3' name='neighbors' filepath='result.c' line='69' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_neighbors_destroy' mangled-name='bp_neighbors_destroy' filepath='result.c' line='80' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_neighbors_destroy@@BROADPHASE_1.1'>
      <parameter type-id='edbe5aa3' name='neighbors' filepath='result.c' line='80' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_neighbors_span' mangled-name='bp_neighbors_span' filepath='result.c' line='84' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_neighbors_span@@BROADPHASE_1.1'>
      <parameter type-id='52d02430' name='neighbors' filepath='result.c' line='84' column='1'/>
      <return type-id='89bc747e'/>
    </function-decl>
    <function-decl name='bp_neighbors_vectors' mangled-name='bp_neighbors_vectors' filepath='result.c' line='88' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_neighbors_vectors@@BROADPHASE_1.2'>
      <parameter type-id='52d02430' name='neighbors' filepath='result.c' line='88' column='1'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='bp_neighbors_error' mangled-name='bp_neighbors_error' filepath='result.c' line='92' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_neighbors_error@@BROADPHASE_1.1'>
      <parameter type-id='52d02430' name='neighbors' filepath='result.c' line='92' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
    <function-type size-in-bits='64' id='65c9a2a8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='372c10fc'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='octgrid.c' language='LANG_C11'>
    <class-decl name='bp_box_array' size-in-bits='384' is-struct='yes' visibility='default' filepath='arrays.h' line='38' column='1' id='a29a93ab'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default' filepath='arrays.h' line='39' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default' filepath='arrays.h' line='40' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dimensions' type-id='8f92235e' visibility='default' filepath='arrays.h' line='41' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default' filepath='arrays.h' line='42' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='boxes' type-id='eaa32e2f' visibility='default' filepath='arrays.h' line='43' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stride' type-id='b59d7dce' visibility='default' filepath='arrays.h' line='44' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='arrays.h' line='45' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='filters' type-id='0c432415' visibility='default' filepath='arrays.h' line='46' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_filter' size-in-bits='192' is-struct='yes' visibility='default' filepath='core.h' line='110' column='1' id='678a31ca'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='category' type-id='9c313c2d' visibility='default' filepath='core.h' line='111' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default' filepath='core.h' line='112' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='group' type-id='8f92235e' visibility='default' filepath='core.h' line='113' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='space' type-id='149c6638' visibility='default' filepath='core.h' line='114' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='176'>
        <var-decl name='flags' type-id='149c6638' visibility='default' filepath='core.h' line='115' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_id_span' size-in-bits='128' is-struct='yes' visibility='default' filepath='pairs.h' line='31' column='1' id='903aef76'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='a6798dcc' visibility='default' filepath='pairs.h' line='32' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='pairs.h' line='33' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint16_t' type-id='f0981eed' filepath='types.h' line='40' column='1' id='253c2d2a'/>
    <typedef-decl name='bp_box_array' type-id='a29a93ab' filepath='arrays.h' line='47' column='1' id='d1354a6a'/>
    <typedef-decl name='bp_filter' type-id='678a31ca' filepath='core.h' line='116' column='1' id='98cad8ed'/>
    <typedef-decl name='bp_id_span' type-id='903aef76' filepath='pairs.h' line='34' column='1' id='c2e14267'/>
    <typedef-decl name='bp_octgrid' type-id='781f9dda' filepath='octgrid.h' line='21' column='1' id='dbf21c57'/>
    <typedef-decl name='bp_pairs' type-id='1f28fd4d' filepath='pairs.h' line='16' column='1' id='b363e4d0'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' filepath='stdint-uintn.h' line='25' column='1' id='149c6638'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='dbf21c57' size-in-bits='64' id='f2cb9638'/>
    <pointer-type-def type-id='f2cb9638' size-in-bits='64' id='487d3e56'/>
    <pointer-type-def type-id='b363e4d0' size-in-bits='64' id='1d25a6dd'/>
    <qualified-type-def type-id='d1354a6a' const='yes' id='a30f855a'/>
    <pointer-type-def type-id='a30f855a' size-in-bits='64' id='216f0f50'/>
    <qualified-type-def type-id='98cad8ed' const='yes' id='98086c9d'/>
    <pointer-type-def type-id='98086c9d' size-in-bits='64' id='0c432415'/>
    <qualified-type-def type-id='dbf21c57' const='yes' id='3d7cc167'/>
    <pointer-type-def type-id='3d7cc167' size-in-bits='64' id='18644c37'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <class-decl name='bp_pairs' is-struct='yes' visibility='default' is-declaration-only='yes' id='1f28fd4d'/>
    <class-decl name='bp_octgrid' is-struct='yes' visibility='default' filepath='octgrid.c' line='12' column='1' is-declaration-only='yes' id='781f9dda'/>
    <function-decl name='bp_octgrid_create' mangled-name='bp_octgrid_create' filepath='octgrid.c' line='24' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_create@@BROADPHASE_1.0'>
      <parameter type-id='80b9f9a1' name='config' filepath='octgrid.c' line='24' column='1'/>
      <parameter type-id='487d3e56' name='out' filepath='octgrid.c' line='24' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_destroy' mangled-name='bp_octgrid_destroy' filepath='octgrid.c' line='41' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_destroy@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='41' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_trim' mangled-name='bp_octgrid_trim' filepath='octgrid.c' line='48' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_trim@@BROADPHASE_1.1'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='48' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_view_double' mangled-name='bp_octgrid_set_view_double' filepath='octgrid.c' line='71' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_view_double@@BROADPHASE_1.2'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='71' column='1'/>
      <parameter type-id='a6370261' name='view' filepath='octgrid.c' line='71' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_view' mangled-name='bp_octgrid_set_view' filepath='octgrid.c' line='78' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_view@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='78' column='1'/>
      <parameter type-id='bc47ccdc' name='view' filepath='octgrid.c' line='78' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_look_at_double' mangled-name='bp_octgrid_look_at_double' filepath='octgrid.c' line='94' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_look_at_double@@BROADPHASE_1.2'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='94' column='1'/>
      <parameter type-id='a6370261' name='eye' filepath='octgrid.c' line='94' column='1'/>
      <parameter type-id='a6370261' name='target' filepath='octgrid.c' line='94' column='1'/>
      <parameter type-id='a6370261' name='up' filepath='octgrid.c' line='95' column='1'/>
      <parameter type-id='8f92235e' name='handedness' filepath='octgrid.c' line='95' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_look_at' mangled-name='bp_octgrid_look_at' filepath='octgrid.c' line='99' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_look_at@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='99' column='1'/>
      <parameter type-id='bc47ccdc' name='eye' filepath='octgrid.c' line='99' column='1'/>
      <parameter type-id='bc47ccdc' name='target' filepath='octgrid.c' line='99' column='1'/>
      <parameter type-id='bc47ccdc' name='up' filepath='octgrid.c' line='99' column='1'/>
      <parameter type-id='8f92235e' name='handedness' filepath='octgrid.c' line='100' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_view_double' mangled-name='bp_octgrid_view_double' filepath='octgrid.c' line='116' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_view_double@@BROADPHASE_1.2'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='116' column='1'/>
      <parameter type-id='7408d286' name='out' filepath='octgrid.c' line='116' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_view' mangled-name='bp_octgrid_view' filepath='octgrid.c' line='120' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_view@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='120' column='1'/>
      <parameter type-id='361f7a7d' name='out' filepath='octgrid.c' line='120' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_jitter_double' mangled-name='bp_octgrid_set_jitter_double' filepath='octgrid.c' line='124' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_jitter_double@@BROADPHASE_1.2'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='124' column='1'/>
      <parameter type-id='a0eb0f08' name='amount' filepath='octgrid.c' line='124' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_jitter' mangled-name='bp_octgrid_set_jitter' filepath='octgrid.c' line='129' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_jitter@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='129' column='1'/>
      <parameter type-id='a6c45d85' name='amount' filepath='octgrid.c' line='129' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_seed' mangled-name='bp_octgrid_set_seed' filepath='octgrid.c' line='133' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_seed@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='133' column='1'/>
      <parameter type-id='9c313c2d' name='seed' filepath='octgrid.c' line='133' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_flags' mangled-name='bp_octgrid_set_flags' filepath='octgrid.c' line='139' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_flags@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='139' column='1'/>
      <parameter type-id='8f92235e' name='flags' filepath='octgrid.c' line='139' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_margin_double' mangled-name='bp_octgrid_set_margin_double' filepath='octgrid.c' line='146' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_margin_double@@BROADPHASE_1.2'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='146' column='1'/>
      <parameter type-id='a0eb0f08' name='margin' filepath='octgrid.c' line='146' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_margin' mangled-name='bp_octgrid_set_margin' filepath='octgrid.c' line='150' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_margin@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='150' column='1'/>
      <parameter type-id='a6c45d85' name='margin' filepath='octgrid.c' line='150' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_cap_kernel' mangled-name='bp_octgrid_cap_kernel' filepath='octgrid.c' line='154' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_cap_kernel@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='154' column='1'/>
      <parameter type-id='3ff5601b' name='kernel' filepath='octgrid.c' line='154' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_kernel' mangled-name='bp_octgrid_kernel' filepath='octgrid.c' line='158' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_kernel@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='158' column='1'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='bp_octgrid_reset' mangled-name='bp_octgrid_reset' filepath='octgrid.c' line='167' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_reset@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='167' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_boundaries' mangled-name='bp_octgrid_boundaries' filepath='octgrid.c' line='175' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_boundaries@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='175' column='1'/>
      <parameter type-id='361f7a7d' name='out' filepath='octgrid.c' line='175' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_boundaries_double' mangled-name='bp_octgrid_boundaries_double' filepath='octgrid.c' line='179' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_boundaries_double@@BROADPHASE_1.2'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='179' column='1'/>
      <parameter type-id='7408d286' name='out' filepath='octgrid.c' line='179' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_sector_double' mangled-name='bp_octgrid_sector_double' filepath='octgrid.c' line='183' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_sector_double@@BROADPHASE_1.2'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='183' column='1'/>
      <parameter type-id='a6370261' name='point' filepath='octgrid.c' line='183' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_octgrid_sector' mangled-name='bp_octgrid_sector' filepath='octgrid.c' line='191' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_sector@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='191' column='1'/>
      <parameter type-id='bc47ccdc' name='point' filepath='octgrid.c' line='191' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_octgrid_find_boxes' mangled-name='bp_octgrid_find_boxes' filepath='octgrid.c' line='264' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_find_boxes@@BROADPHASE_1.2'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='264' column='1'/>
      <parameter type-id='216f0f50' name='boxes' filepath='octgrid.c' line='264' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='octgrid.c' line='264' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_find' mangled-name='bp_octgrid_find' filepath='octgrid.c' line='271' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_find@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='271' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='octgrid.c' line='271' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='octgrid.c' line='271' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='octgrid.c' line='271' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='octgrid.c' line='272' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_counts' mangled-name='bp_octgrid_counts' filepath='octgrid.c' line='277' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_counts@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='277' column='1'/>
      <parameter type-id='78c01427' name='out' filepath='octgrid.c' line='277' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_box_sectors' mangled-name='bp_octgrid_box_sectors' filepath='octgrid.c' line='282' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_box_sectors@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='282' column='1'/>
      <parameter type-id='b59d7dce' name='index' filepath='octgrid.c' line='282' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_octgrid_members' mangled-name='bp_octgrid_members' filepath='octgrid.c' line='286' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_members@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='286' column='1'/>
      <parameter type-id='8f92235e' name='sector' filepath='octgrid.c' line='286' column='1'/>
      <return type-id='c2e14267'/>
    </function-decl>
    <function-decl name='bp_octgrid_error' mangled-name='bp_octgrid_error' filepath='octgrid.c' line='290' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_error@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='290' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='pairs.c' language='LANG_C11'>
    <class-decl name='bp_pair_span' size-in-bits='128' is-struct='yes' visibility='default' filepath='core.h' line='100' column='1' id='3a4a23dd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='97de1fdb' visibility='default' filepath='core.h' line='101' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='core.h' line='102' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_pair_span' type-id='3a4a23dd' filepath='core.h' line='103' column='1' id='c2ac3f0c'/>
    <pointer-type-def type-id='1d25a6dd' size-in-bits='64' id='d945d6d5'/>
    <qualified-type-def type-id='b363e4d0' const='yes' id='bede5d40'/>
    <pointer-type-def type-id='bede5d40' size-in-bits='64' id='e20d0dde'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <function-decl name='bp_pairs_create' mangled-name='bp_pairs_create' filepath='pairs.c' line='9' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_create@@BROADPHASE_1.0'>
      <parameter type-id='80b9f9a1' name='config' filepath='pairs.c' line='9' column='1'/>
      <parameter type-id='d945d6d5' name='out' filepath='pairs.c' line='9' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_destroy' mangled-name='bp_pairs_destroy' filepath='pairs.c' line='23' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_destroy@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='23' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_pairs_trim' mangled-name='bp_pairs_trim' filepath='pairs.c' line='31' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_trim@@BROADPHASE_1.1'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='31' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_clear' mangled-name='bp_pairs_clear' filepath='pairs.c' line='42' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_clear@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='42' column='1'/>
      <parameter type-id='8f92235e' name='kind' filepath='pairs.c' line='42' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_kind' mangled-name='bp_pairs_kind' filepath='pairs.c' line='50' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_kind@@BROADPHASE_1.0'>
      <parameter type-id='e20d0dde' name='set' filepath='pairs.c' line='50' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_pairs_span' mangled-name='bp_pairs_span' filepath='pairs.c' line='52' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_span@@BROADPHASE_1.0'>
      <parameter type-id='e20d0dde' name='set' filepath='pairs.c' line='52' column='1'/>
      <return type-id='c2ac3f0c'/>
    </function-decl>
    <function-decl name='bp_pairs_error' mangled-name='bp_pairs_error' filepath='pairs.c' line='56' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_error@@BROADPHASE_1.0'>
      <parameter type-id='e20d0dde' name='set' filepath='pairs.c' line='56' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
    <function-decl name='bp_pairs_contains' mangled-name='bp_pairs_contains' filepath='pairs.c' line='75' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_contains@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='75' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='75' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='75' column='1'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='bp_pairs_insert' mangled-name='bp_pairs_insert' filepath='pairs.c' line='79' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_insert@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='79' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='79' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='79' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_remove' mangled-name='bp_pairs_remove' filepath='pairs.c' line='102' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_remove@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='102' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='102' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='102' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_set_value' mangled-name='bp_pairs_set_value' filepath='pairs.c' line='125' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_set_value@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='125' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='125' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='125' column='1'/>
      <parameter type-id='9c313c2d' name='value' filepath='pairs.c' line='125' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_get_value' mangled-name='bp_pairs_get_value' filepath='pairs.c' line='139' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_get_value@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='139' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='139' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='139' column='1'/>
      <parameter type-id='5d6479ae' name='value' filepath='pairs.c' line='139' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='diff.c' language='LANG_C11'>
    <function-decl name='bp_pairs_diff' mangled-name='bp_pairs_diff' filepath='diff.c' line='89' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_diff@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='previous' filepath='diff.c' line='89' column='1'/>
      <parameter type-id='1d25a6dd' name='current' filepath='diff.c' line='89' column='1'/>
      <parameter type-id='1d25a6dd' name='begun' filepath='diff.c' line='89' column='1'/>
      <parameter type-id='1d25a6dd' name='ended' filepath='diff.c' line='89' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='order.c' language='LANG_C11'>
    <function-decl name='bp_pairs_sort' mangled-name='bp_pairs_sort' filepath='order.c' line='46' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_sort@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='order.c' line='46' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='partners.c' language='LANG_C11'>
    <pointer-type-def type-id='c2e14267' size-in-bits='64' id='1f93c7ac'/>
    <function-decl name='bp_pairs_partners' mangled-name='bp_pairs_partners' filepath='partners.c' line='61' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_partners@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='partners.c' line='61' column='1'/>
      <parameter type-id='8f92235e' name='id' filepath='partners.c' line='61' column='1'/>
      <parameter type-id='8f92235e' name='side' filepath='partners.c' line='61' column='1'/>
      <parameter type-id='1f93c7ac' name='out' filepath='partners.c' line='61' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sphere_test.c' language='LANG_C11'>
    <function-decl name='bp_pairs_narrow_to_spheres' mangled-name='bp_pairs_narrow_to_spheres' filepath='sphere_test.c' line='67' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_narrow_to_spheres@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='sphere_test.c' line='67' column='1'/>
      <parameter type-id='db63de0c' name='first' filepath='sphere_test.c' line='67' column='1'/>
      <parameter type-id='b59d7dce' name='first_count' filepath='sphere_test.c' line='67' column='1'/>
      <parameter type-id='db63de0c' name='second' filepath='sphere_test.c' line='68' column='1'/>
      <parameter type-id='b59d7dce' name='second_count' filepath='sphere_test.c' line='68' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='hits.c' language='LANG_C11'>
    <class-decl name='bp_column' size-in-bits='192' is-struct='yes' visibility='default' filepath='query.h' line='241' column='1' id='aa79fde2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='a6370261' visibility='default' filepath='query.h' line='242' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='query.h' line='243' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stride' type-id='b59d7dce' visibility='default' filepath='query.h' line='244' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_hit_lists' size-in-bits='384' is-struct='yes' visibility='default' filepath='query.h' line='276' column='1' id='68e65833'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='hits' type-id='bc3b6715' visibility='default' filepath='query.h' line='277' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='query.h' line='278' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='starts' type-id='ee21e71c' visibility='default' filepath='query.h' line='279' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_hit_span' size-in-bits='256' is-struct='yes' visibility='default' filepath='query.h' line='268' column='1' id='f96964de'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='query.h' line='269' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ids' type-id='a6798dcc' visibility='default' filepath='query.h' line='270' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='distances' type-id='a6370261' visibility='default' filepath='query.h' line='271' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='normals' type-id='a6370261' visibility='default' filepath='query.h' line='272' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_query' size-in-bits='1088' is-struct='yes' visibility='default' filepath='query.h' line='250' column='1' id='bad3e1fc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default' filepath='query.h' line='251' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='shape' type-id='8f92235e' visibility='default' filepath='query.h' line='252' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='8f92235e' visibility='default' filepath='query.h' line='253' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='plane_count' type-id='149c6638' visibility='default' filepath='query.h' line='254' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='depth' type-id='149c6638' visibility='default' filepath='query.h' line='255' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='query.h' line='256' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_hits' type-id='b59d7dce' visibility='default' filepath='query.h' line='257' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='shapes' type-id='376a2829' visibility='default' filepath='query.h' line='258' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='directions' type-id='376a2829' visibility='default' filepath='query.h' line='259' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='limits' type-id='376a2829' visibility='default' filepath='query.h' line='260' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='scopes' type-id='5e294259' visibility='default' filepath='query.h' line='261' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='scope_count' type-id='b59d7dce' visibility='default' filepath='query.h' line='262' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='skip' type-id='a6798dcc' visibility='default' filepath='query.h' line='263' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='skip_count' type-id='b59d7dce' visibility='default' filepath='query.h' line='264' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_scope' size-in-bits='128' is-struct='yes' visibility='default' filepath='query.h' line='116' column='1' id='437d8fbc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default' filepath='query.h' line='117' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='group' type-id='8f92235e' visibility='default' filepath='query.h' line='118' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='space' type-id='149c6638' visibility='default' filepath='query.h' line='119' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='flags' type-id='149c6638' visibility='default' filepath='query.h' line='120' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_column' type-id='aa79fde2' filepath='query.h' line='245' column='1' id='376a2829'/>
    <typedef-decl name='bp_hit_lists' type-id='68e65833' filepath='query.h' line='280' column='1' id='61177f0a'/>
    <typedef-decl name='bp_hit_span' type-id='f96964de' filepath='query.h' line='273' column='1' id='bc3b6715'/>
    <typedef-decl name='bp_hits' type-id='1c495f0a' filepath='query.h' line='284' column='1' id='7b27c725'/>
    <typedef-decl name='bp_query' type-id='bad3e1fc' filepath='query.h' line='265' column='1' id='4c2f0d51'/>
    <typedef-decl name='bp_scope' type-id='437d8fbc' filepath='query.h' line='121' column='1' id='866570f9'/>
    <typedef-decl name='bp_world' type-id='6a9c418c' filepath='world.h' line='24' column='1' id='f93915c9'/>
    <pointer-type-def type-id='7b27c725' size-in-bits='64' id='45258d38'/>
    <pointer-type-def type-id='45258d38' size-in-bits='64' id='ec1d1356'/>
    <qualified-type-def type-id='61177f0a' const='yes' id='691ec6fa'/>
    <pointer-type-def type-id='691ec6fa' size-in-bits='64' id='4b72f970'/>
    <qualified-type-def type-id='7b27c725' const='yes' id='eb8c2655'/>
    <pointer-type-def type-id='eb8c2655' size-in-bits='64' id='4ca099ed'/>
    <qualified-type-def type-id='4c2f0d51' const='yes' id='c10518e1'/>
    <pointer-type-def type-id='c10518e1' size-in-bits='64' id='a6060791'/>
    <qualified-type-def type-id='866570f9' const='yes' id='d3d6cfc9'/>
    <pointer-type-def type-id='d3d6cfc9' size-in-bits='64' id='5e294259'/>
    <qualified-type-def type-id='f93915c9' const='yes' id='82d2a159'/>
    <pointer-type-def type-id='82d2a159' size-in-bits='64' id='64942809'/>
    <class-decl name='bp_hits' is-struct='yes' visibility='default' filepath='hits.c' line='7' column='1' is-declaration-only='yes' id='1c495f0a'/>
    <function-decl name='bp_hits_create' mangled-name='bp_hits_create' filepath='hits.c' line='17' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_hits_create@@BROADPHASE_1.2'>
      <parameter type-id='80b9f9a1' name='config' filepath='hits.c' line='17' column='1'/>
      <parameter type-id='ec1d1356' name='out' filepath='hits.c' line='17' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_hits_trim' mangled-name='bp_hits_trim' filepath='hits.c' line='25' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_hits_trim@@BROADPHASE_1.2'>
      <parameter type-id='45258d38' name='hits' filepath='hits.c' line='25' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_hits_destroy' mangled-name='bp_hits_destroy' filepath='hits.c' line='35' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_hits_destroy@@BROADPHASE_1.2'>
      <parameter type-id='45258d38' name='hits' filepath='hits.c' line='35' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_hits_lists' mangled-name='bp_hits_lists' filepath='hits.c' line='41' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_hits_lists@@BROADPHASE_1.2'>
      <parameter type-id='4ca099ed' name='hits' filepath='hits.c' line='41' column='1'/>
      <return type-id='4b72f970'/>
    </function-decl>
    <function-decl name='bp_hits_error' mangled-name='bp_hits_error' filepath='hits.c' line='43' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_hits_error@@BROADPHASE_1.2'>
      <parameter type-id='4ca099ed' name='hits' filepath='hits.c' line='43' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
    <function-decl name='bp_world_query' mangled-name='bp_world_query' filepath='hits.c' line='177' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query@@BROADPHASE_1.2'>
      <parameter type-id='64942809' name='world' filepath='hits.c' line='177' column='1'/>
      <parameter type-id='a6060791' name='query' filepath='hits.c' line='177' column='1'/>
      <parameter type-id='45258d38' name='out' filepath='hits.c' line='177' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <class-decl name='bp_world' is-struct='yes' visibility='default' filepath='state.h' line='20' column='1' is-declaration-only='yes' id='6a9c418c'/>
  </abi-instr>
  <abi-instr address-size='64' path='short_batches.c' language='LANG_C11'>
    <class-decl name='bp_cast' size-in-bits='320' is-struct='yes' visibility='default' filepath='query.h' line='148' column='1' id='0f885627'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='origin' type-id='c723f882' visibility='default' filepath='query.h' line='149' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='direction' type-id='c723f882' visibility='default' filepath='query.h' line='150' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_t' type-id='a6c45d85' visibility='default' filepath='query.h' line='151' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='half_extent' type-id='c723f882' visibility='default' filepath='query.h' line='153' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_hit' size-in-bits='64' is-struct='yes' visibility='default' filepath='query.h' line='160' column='1' id='99c3337d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default' filepath='query.h' line='161' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='distance' type-id='a6c45d85' visibility='default' filepath='query.h' line='162' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' filepath='types.h' line='38' column='1' id='c51d6389'/>
    <typedef-decl name='bp_cast' type-id='0f885627' filepath='query.h' line='154' column='1' id='731ec61c'/>
    <typedef-decl name='bp_hit' type-id='99c3337d' filepath='query.h' line='163' column='1' id='25876714'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' filepath='stdint-uintn.h' line='24' column='1' id='b96825af'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <pointer-type-def type-id='25876714' size-in-bits='64' id='365ef0fd'/>
    <qualified-type-def type-id='731ec61c' const='yes' id='02a5450c'/>
    <pointer-type-def type-id='02a5450c' size-in-bits='64' id='502bdad2'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
    <class-decl name='bp_pairs' is-struct='yes' visibility='default' is-declaration-only='yes' id='1f28fd4e'/>
    <function-decl name='bp_world_cast_first' mangled-name='bp_world_cast_first' filepath='short_batches.c' line='159' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_cast_first@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_batches.c' line='159' column='1'/>
      <parameter type-id='502bdad2' name='casts' filepath='short_batches.c' line='159' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='short_batches.c' line='159' column='1'/>
      <parameter type-id='5e294259' name='scopes' filepath='short_batches.c' line='159' column='1'/>
      <parameter type-id='b59d7dce' name='scope_count' filepath='short_batches.c' line='160' column='1'/>
      <parameter type-id='365ef0fd' name='out' filepath='short_batches.c' line='160' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_cast_any' mangled-name='bp_world_cast_any' filepath='short_batches.c' line='164' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_cast_any@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_batches.c' line='164' column='1'/>
      <parameter type-id='502bdad2' name='casts' filepath='short_batches.c' line='164' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='short_batches.c' line='164' column='1'/>
      <parameter type-id='5e294259' name='scopes' filepath='short_batches.c' line='164' column='1'/>
      <parameter type-id='b59d7dce' name='scope_count' filepath='short_batches.c' line='165' column='1'/>
      <parameter type-id='ae3e8ca6' name='out' filepath='short_batches.c' line='165' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_nearest' mangled-name='bp_world_nearest' filepath='short_batches.c' line='183' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_nearest@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_batches.c' line='183' column='1'/>
      <parameter type-id='bc47ccdc' name='points' filepath='short_batches.c' line='183' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='short_batches.c' line='183' column='1'/>
      <parameter type-id='b59d7dce' name='k' filepath='short_batches.c' line='183' column='1'/>
      <parameter type-id='a6c45d85' name='max_distance' filepath='short_batches.c' line='184' column='1'/>
      <parameter type-id='5e294259' name='scopes' filepath='short_batches.c' line='184' column='1'/>
      <parameter type-id='b59d7dce' name='scope_count' filepath='short_batches.c' line='184' column='1'/>
      <parameter type-id='365ef0fd' name='out' filepath='short_batches.c' line='184' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_query_nearest' mangled-name='bp_world_query_nearest' filepath='short_batches.c' line='197' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_nearest@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='short_batches.c' line='197' column='1'/>
      <parameter type-id='bc47ccdc' name='point' filepath='short_batches.c' line='197' column='1'/>
      <parameter type-id='a6c45d85' name='max_distance' filepath='short_batches.c' line='197' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='short_batches.c' line='197' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='short_batches.c' line='198' column='1'/>
      <parameter type-id='361f7a7d' name='distances' filepath='short_batches.c' line='198' column='1'/>
      <parameter type-id='b59d7dce' name='k' filepath='short_batches.c' line='198' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='short_batches.c' line='198' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_overlap_any' mangled-name='bp_world_overlap_any' filepath='short_batches.c' line='235' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_overlap_any@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_batches.c' line='235' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='short_batches.c' line='235' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='short_batches.c' line='235' column='1'/>
      <parameter type-id='5e294259' name='scopes' filepath='short_batches.c' line='236' column='1'/>
      <parameter type-id='b59d7dce' name='scope_count' filepath='short_batches.c' line='236' column='1'/>
      <parameter type-id='ae3e8ca6' name='out' filepath='short_batches.c' line='236' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_overlap_boxes' mangled-name='bp_world_overlap_boxes' filepath='short_batches.c' line='284' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_overlap_boxes@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_batches.c' line='284' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='short_batches.c' line='284' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='short_batches.c' line='284' column='1'/>
      <parameter type-id='5e294259' name='scopes' filepath='short_batches.c' line='285' column='1'/>
      <parameter type-id='b59d7dce' name='scope_count' filepath='short_batches.c' line='285' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='short_batches.c' line='285' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_overlap_spheres' mangled-name='bp_world_overlap_spheres' filepath='short_batches.c' line='289' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_overlap_spheres@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_batches.c' line='289' column='1'/>
      <parameter type-id='db63de0c' name='spheres' filepath='short_batches.c' line='289' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='short_batches.c' line='289' column='1'/>
      <parameter type-id='5e294259' name='scopes' filepath='short_batches.c' line='290' column='1'/>
      <parameter type-id='b59d7dce' name='scope_count' filepath='short_batches.c' line='290' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='short_batches.c' line='290' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='short_casts.c' language='LANG_C11'>
    <typedef-decl name='bp_hit_visitor' type-id='dc3b0cee' filepath='query.h' line='90' column='1' id='2adcf2fd'/>
    <pointer-type-def type-id='e009e9bc' size-in-bits='64' id='dc3b0cee'/>
    <function-decl name='bp_world_visit_cast' mangled-name='bp_world_visit_cast' filepath='short_casts.c' line='52' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_visit_cast@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_casts.c' line='52' column='1'/>
      <parameter type-id='502bdad2' name='cast' filepath='short_casts.c' line='52' column='1'/>
      <parameter type-id='5e294259' name='scope' filepath='short_casts.c' line='52' column='1'/>
      <parameter type-id='2adcf2fd' name='visit' filepath='short_casts.c' line='53' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='short_casts.c' line='53' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_cast_box' mangled-name='bp_world_cast_box' filepath='short_casts.c' line='57' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_cast_box@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='short_casts.c' line='57' column='1'/>
      <parameter type-id='02a3580d' name='box' filepath='short_casts.c' line='57' column='1'/>
      <parameter type-id='bc47ccdc' name='direction' filepath='short_casts.c' line='57' column='1'/>
      <parameter type-id='a6c45d85' name='max_t' filepath='short_casts.c' line='57' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='short_casts.c' line='58' column='1'/>
      <parameter type-id='2adcf2fd' name='visit' filepath='short_casts.c' line='58' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='short_casts.c' line='58' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_cast_ray' mangled-name='bp_world_cast_ray' filepath='short_casts.c' line='64' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_cast_ray@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='short_casts.c' line='64' column='1'/>
      <parameter type-id='bc47ccdc' name='origin' filepath='short_casts.c' line='64' column='1'/>
      <parameter type-id='bc47ccdc' name='direction' filepath='short_casts.c' line='64' column='1'/>
      <parameter type-id='a6c45d85' name='max_t' filepath='short_casts.c' line='64' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='short_casts.c' line='65' column='1'/>
      <parameter type-id='2adcf2fd' name='visit' filepath='short_casts.c' line='65' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='short_casts.c' line='65' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-type size-in-bits='64' id='e009e9bc'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='a6c45d85'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='short_regions.c' language='LANG_C11'>
    <class-decl name='bp_plane' size-in-bits='128' is-struct='yes' visibility='default' filepath='query.h' line='53' column='1' id='71d3cbea'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='normal' type-id='c723f882' visibility='default' filepath='query.h' line='54' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='offset' type-id='a6c45d85' visibility='default' filepath='query.h' line='55' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_id_visitor' type-id='b9d2a2a8' filepath='query.h' line='129' column='1' id='5ead64b3'/>
    <typedef-decl name='bp_plane' type-id='71d3cbea' filepath='query.h' line='56' column='1' id='a6cff3bb'/>
    <qualified-type-def type-id='a6cff3bb' const='yes' id='91fc1aeb'/>
    <pointer-type-def type-id='91fc1aeb' size-in-bits='64' id='90de1dd3'/>
    <pointer-type-def type-id='cd2ff12e' size-in-bits='64' id='b9d2a2a8'/>
    <function-decl name='bp_world_query_box' mangled-name='bp_world_query_box' filepath='short_regions.c' line='151' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_box@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='151' column='1'/>
      <parameter type-id='02a3580d' name='box' filepath='short_regions.c' line='151' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='short_regions.c' line='151' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='short_regions.c' line='151' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='short_regions.c' line='152' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='short_regions.c' line='152' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_query_sphere' mangled-name='bp_world_query_sphere' filepath='short_regions.c' line='156' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_sphere@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='156' column='1'/>
      <parameter type-id='bc47ccdc' name='center' filepath='short_regions.c' line='156' column='1'/>
      <parameter type-id='a6c45d85' name='radius' filepath='short_regions.c' line='156' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='short_regions.c' line='156' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='short_regions.c' line='157' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='short_regions.c' line='157' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='short_regions.c' line='157' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_query_planes' mangled-name='bp_world_query_planes' filepath='short_regions.c' line='163' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_planes@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='163' column='1'/>
      <parameter type-id='90de1dd3' name='planes' filepath='short_regions.c' line='163' column='1'/>
      <parameter type-id='b59d7dce' name='plane_count' filepath='short_regions.c' line='163' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='short_regions.c' line='164' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='short_regions.c' line='164' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='short_regions.c' line='164' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='short_regions.c' line='164' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_query_frustum' mangled-name='bp_world_query_frustum' filepath='short_regions.c' line='169' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_frustum@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='169' column='1'/>
      <parameter type-id='bc47ccdc' name='view_projection' filepath='short_regions.c' line='169' column='1'/>
      <parameter type-id='8f92235e' name='depth' filepath='short_regions.c' line='169' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='short_regions.c' line='170' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='short_regions.c' line='170' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='short_regions.c' line='170' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='short_regions.c' line='170' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_partners' mangled-name='bp_world_partners' filepath='short_regions.c' line='174' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_partners@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='174' column='1'/>
      <parameter type-id='8f92235e' name='id' filepath='short_regions.c' line='174' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='short_regions.c' line='174' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='short_regions.c' line='174' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='short_regions.c' line='174' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_visit_box' mangled-name='bp_world_visit_box' filepath='short_regions.c' line='224' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_visit_box@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='224' column='1'/>
      <parameter type-id='02a3580d' name='box' filepath='short_regions.c' line='224' column='1'/>
      <parameter type-id='5e294259' name='scope' filepath='short_regions.c' line='224' column='1'/>
      <parameter type-id='5ead64b3' name='visit' filepath='short_regions.c' line='225' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='short_regions.c' line='225' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_visit_sphere' mangled-name='bp_world_visit_sphere' filepath='short_regions.c' line='229' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_visit_sphere@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='229' column='1'/>
      <parameter type-id='db63de0c' name='sphere' filepath='short_regions.c' line='229' column='1'/>
      <parameter type-id='5e294259' name='scope' filepath='short_regions.c' line='229' column='1'/>
      <parameter type-id='5ead64b3' name='visit' filepath='short_regions.c' line='230' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='short_regions.c' line='230' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_visit_planes' mangled-name='bp_world_visit_planes' filepath='short_regions.c' line='234' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_visit_planes@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='234' column='1'/>
      <parameter type-id='90de1dd3' name='planes' filepath='short_regions.c' line='234' column='1'/>
      <parameter type-id='b59d7dce' name='plane_count' filepath='short_regions.c' line='234' column='1'/>
      <parameter type-id='5e294259' name='scope' filepath='short_regions.c' line='235' column='1'/>
      <parameter type-id='5ead64b3' name='visit' filepath='short_regions.c' line='235' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='short_regions.c' line='235' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_visit_frustum' mangled-name='bp_world_visit_frustum' filepath='short_regions.c' line='239' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_visit_frustum@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='short_regions.c' line='239' column='1'/>
      <parameter type-id='bc47ccdc' name='view_projection' filepath='short_regions.c' line='239' column='1'/>
      <parameter type-id='8f92235e' name='depth' filepath='short_regions.c' line='239' column='1'/>
      <parameter type-id='5e294259' name='scope' filepath='short_regions.c' line='240' column='1'/>
      <parameter type-id='5ead64b3' name='visit' filepath='short_regions.c' line='240' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='short_regions.c' line='240' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-type size-in-bits='64' id='cd2ff12e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='visit.c' language='LANG_C11'>
    <typedef-decl name='bp_query_visitor' type-id='31fe577d' filepath='query.h' line='315' column='1' id='03b86728'/>
    <pointer-type-def type-id='2d611ecb' size-in-bits='64' id='90e5a454'/>
    <qualified-type-def type-id='bc3b6715' const='yes' id='ce3316c5'/>
    <pointer-type-def type-id='ce3316c5' size-in-bits='64' id='896d1a3d'/>
    <pointer-type-def type-id='d2edb461' size-in-bits='64' id='31fe577d'/>
    <function-decl name='bp_world_visit' mangled-name='bp_world_visit' filepath='visit.c' line='112' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_visit@@BROADPHASE_1.2'>
      <parameter type-id='64942809' name='world' filepath='visit.c' line='112' column='1'/>
      <parameter type-id='a6060791' name='query' filepath='visit.c' line='112' column='1'/>
      <parameter type-id='03b86728' name='visit' filepath='visit.c' line='112' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='visit.c' line='112' column='1'/>
      <parameter type-id='90e5a454' name='error' filepath='visit.c' line='113' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-type size-in-bits='64' id='d2edb461'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='896d1a3d'/>
      <return type-id='a0eb0f08'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='sap.c' language='LANG_C11'>
    <typedef-decl name='bp_sap' type-id='6104b360' filepath='sap.h' line='17' column='1' id='361e98c9'/>
    <pointer-type-def type-id='361e98c9' size-in-bits='64' id='2ff37f66'/>
    <pointer-type-def type-id='2ff37f66' size-in-bits='64' id='c85164a4'/>
    <qualified-type-def type-id='361e98c9' const='yes' id='4271fb59'/>
    <pointer-type-def type-id='4271fb59' size-in-bits='64' id='0c6ed609'/>
    <function-decl name='bp_sap_create' mangled-name='bp_sap_create' filepath='sap.c' line='6' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_create@@BROADPHASE_1.0'>
      <parameter type-id='80b9f9a1' name='config' filepath='sap.c' line='6' column='1'/>
      <parameter type-id='c85164a4' name='out' filepath='sap.c' line='6' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_trim' mangled-name='bp_sap_trim' filepath='sap.c' line='16' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_trim@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='16' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_destroy' mangled-name='bp_sap_destroy' filepath='sap.c' line='31' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_destroy@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='31' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_sap_set_axis' mangled-name='bp_sap_set_axis' filepath='sap.c' line='37' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_set_axis@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='37' column='1'/>
      <parameter type-id='3ff5601b' name='axis' filepath='sap.c' line='37' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_next_axis' mangled-name='bp_sap_next_axis' filepath='sap.c' line='46' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_next_axis@@BROADPHASE_1.0'>
      <parameter type-id='0c6ed609' name='sap' filepath='sap.c' line='46' column='1'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='bp_sap_variances' mangled-name='bp_sap_variances' filepath='sap.c' line='48' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_variances@@BROADPHASE_1.0'>
      <parameter type-id='0c6ed609' name='sap' filepath='sap.c' line='48' column='1'/>
      <parameter type-id='7408d286' name='out' filepath='sap.c' line='48' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_sap_set_flags' mangled-name='bp_sap_set_flags' filepath='sap.c' line='52' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_set_flags@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='52' column='1'/>
      <parameter type-id='8f92235e' name='flags' filepath='sap.c' line='52' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_set_margin_double' mangled-name='bp_sap_set_margin_double' filepath='sap.c' line='60' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_set_margin_double@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='60' column='1'/>
      <parameter type-id='a0eb0f08' name='margin' filepath='sap.c' line='60' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_set_margin' mangled-name='bp_sap_set_margin' filepath='sap.c' line='64' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_set_margin@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='64' column='1'/>
      <parameter type-id='a6c45d85' name='margin' filepath='sap.c' line='64' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_cap_kernel' mangled-name='bp_sap_cap_kernel' filepath='sap.c' line='68' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_cap_kernel@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='68' column='1'/>
      <parameter type-id='3ff5601b' name='kernel' filepath='sap.c' line='68' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_kernel' mangled-name='bp_sap_kernel' filepath='sap.c' line='72' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_kernel@@BROADPHASE_1.0'>
      <parameter type-id='0c6ed609' name='sap' filepath='sap.c' line='72' column='1'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='bp_sap_error' mangled-name='bp_sap_error' filepath='sap.c' line='74' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_error@@BROADPHASE_1.0'>
      <parameter type-id='0c6ed609' name='sap' filepath='sap.c' line='74' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
    <class-decl name='bp_sap' is-struct='yes' visibility='default' filepath='run.h' line='11' column='1' is-declaration-only='yes' id='6104b360'/>
  </abi-instr>
  <abi-instr address-size='64' path='boxes.c' language='LANG_C11'>
    <typedef-decl name='bp_pair_visitor' type-id='1ffb4c79' filepath='sap.h' line='97' column='1' id='3438196e'/>
    <pointer-type-def type-id='1726c39d' size-in-bits='64' id='1ffb4c79'/>
    <class-decl name='bp_pairs' is-struct='yes' visibility='default' is-declaration-only='yes' id='1f28fd4f'/>
    <function-decl name='bp_sap_find_boxes' mangled-name='bp_sap_find_boxes' filepath='boxes.c' line='57' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find_boxes@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='boxes.c' line='57' column='1'/>
      <parameter type-id='216f0f50' name='first' filepath='boxes.c' line='57' column='1'/>
      <parameter type-id='216f0f50' name='second' filepath='boxes.c' line='57' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='boxes.c' line='57' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_visit_boxes' mangled-name='bp_sap_visit_boxes' filepath='boxes.c' line='61' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_visit_boxes@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='boxes.c' line='61' column='1'/>
      <parameter type-id='216f0f50' name='first' filepath='boxes.c' line='61' column='1'/>
      <parameter type-id='216f0f50' name='second' filepath='boxes.c' line='61' column='1'/>
      <parameter type-id='3438196e' name='visit' filepath='boxes.c' line='62' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='boxes.c' line='62' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_find' mangled-name='bp_sap_find' filepath='boxes.c' line='66' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='boxes.c' line='66' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='boxes.c' line='66' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='boxes.c' line='66' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='boxes.c' line='66' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='boxes.c' line='67' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_visit' mangled-name='bp_sap_visit' filepath='boxes.c' line='72' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_visit@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='boxes.c' line='72' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='boxes.c' line='72' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='boxes.c' line='72' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='boxes.c' line='72' column='1'/>
      <parameter type-id='3438196e' name='visit' filepath='boxes.c' line='73' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='boxes.c' line='73' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_find_between' mangled-name='bp_sap_find_between' filepath='boxes.c' line='78' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find_between@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='boxes.c' line='78' column='1'/>
      <parameter type-id='02a3580d' name='first' filepath='boxes.c' line='78' column='1'/>
      <parameter type-id='0c432415' name='first_filters' filepath='boxes.c' line='78' column='1'/>
      <parameter type-id='b59d7dce' name='first_count' filepath='boxes.c' line='79' column='1'/>
      <parameter type-id='02a3580d' name='second' filepath='boxes.c' line='79' column='1'/>
      <parameter type-id='0c432415' name='second_filters' filepath='boxes.c' line='79' column='1'/>
      <parameter type-id='b59d7dce' name='second_count' filepath='boxes.c' line='80' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='boxes.c' line='80' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_visit_between' mangled-name='bp_sap_visit_between' filepath='boxes.c' line='86' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_visit_between@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='boxes.c' line='86' column='1'/>
      <parameter type-id='02a3580d' name='first' filepath='boxes.c' line='86' column='1'/>
      <parameter type-id='0c432415' name='first_filters' filepath='boxes.c' line='86' column='1'/>
      <parameter type-id='b59d7dce' name='first_count' filepath='boxes.c' line='87' column='1'/>
      <parameter type-id='02a3580d' name='second' filepath='boxes.c' line='87' column='1'/>
      <parameter type-id='0c432415' name='second_filters' filepath='boxes.c' line='87' column='1'/>
      <parameter type-id='b59d7dce' name='second_count' filepath='boxes.c' line='88' column='1'/>
      <parameter type-id='3438196e' name='visit' filepath='boxes.c' line='88' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='boxes.c' line='88' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-type size-in-bits='64' id='1726c39d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='97de1fdb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='find_nearest.c' language='LANG_C11'>
    <array-type-def dimensions='2' type-id='a0eb0f08' size-in-bits='576' id='d68e5406'>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
    </array-type-def>
    <class-decl name='bp_nearest_points' size-in-bits='192' is-struct='yes' visibility='default' filepath='neighbors.h' line='160' column='1' id='875b4afc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='ids' type-id='90421557' visibility='default' filepath='neighbors.h' line='161' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shifts' type-id='4aafb922' visibility='default' filepath='neighbors.h' line='162' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='distances' type-id='7408d286' visibility='default' filepath='neighbors.h' line='163' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_periodic_cell' size-in-bits='640' is-struct='yes' visibility='default' filepath='neighbors.h' line='51' column='1' id='2ef3bf92'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default' filepath='neighbors.h' line='52' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='open' type-id='8f92235e' visibility='default' filepath='neighbors.h' line='53' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vectors' type-id='d68e5406' visibility='default' filepath='neighbors.h' line='54' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_sphere_array' size-in-bits='576' is-struct='yes' visibility='default' filepath='neighbors.h' line='32' column='1' id='9bf089df'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default' filepath='neighbors.h' line='33' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default' filepath='neighbors.h' line='34' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dimensions' type-id='8f92235e' visibility='default' filepath='neighbors.h' line='35' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='radius_type' type-id='8f92235e' visibility='default' filepath='neighbors.h' line='36' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default' filepath='neighbors.h' line='37' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='centers' type-id='eaa32e2f' visibility='default' filepath='neighbors.h' line='38' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='stride' type-id='b59d7dce' visibility='default' filepath='neighbors.h' line='39' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='neighbors.h' line='40' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='radii' type-id='eaa32e2f' visibility='default' filepath='neighbors.h' line='41' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='radius_stride' type-id='b59d7dce' visibility='default' filepath='neighbors.h' line='42' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='filters' type-id='0c432415' visibility='default' filepath='neighbors.h' line='43' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_nearest_points' type-id='875b4afc' filepath='neighbors.h' line='164' column='1' id='9b918f57'/>
    <typedef-decl name='bp_periodic_cell' type-id='2ef3bf92' filepath='neighbors.h' line='55' column='1' id='5e0fd48f'/>
    <typedef-decl name='bp_sphere_array' type-id='9bf089df' filepath='neighbors.h' line='44' column='1' id='e82de308'/>
    <qualified-type-def type-id='9b918f57' const='yes' id='6cc0f667'/>
    <pointer-type-def type-id='6cc0f667' size-in-bits='64' id='80c3bb37'/>
    <qualified-type-def type-id='5e0fd48f' const='yes' id='57907cbf'/>
    <pointer-type-def type-id='57907cbf' size-in-bits='64' id='6d741e8f'/>
    <qualified-type-def type-id='e82de308' const='yes' id='0dfe3f18'/>
    <pointer-type-def type-id='0dfe3f18' size-in-bits='64' id='393d7bb6'/>
    <pointer-type-def type-id='3ff5601b' size-in-bits='64' id='4aafb922'/>
    <function-decl name='bp_sap_find_nearest' mangled-name='bp_sap_find_nearest' filepath='find_nearest.c' line='298' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find_nearest@@BROADPHASE_1.2'>
      <parameter type-id='2ff37f66' name='sap' filepath='find_nearest.c' line='298' column='1'/>
      <parameter type-id='393d7bb6' name='first' filepath='find_nearest.c' line='298' column='1'/>
      <parameter type-id='393d7bb6' name='second' filepath='find_nearest.c' line='298' column='1'/>
      <parameter type-id='6d741e8f' name='cell' filepath='find_nearest.c' line='299' column='1'/>
      <parameter type-id='b59d7dce' name='k' filepath='find_nearest.c' line='299' column='1'/>
      <parameter type-id='a0eb0f08' name='max_distance' filepath='find_nearest.c' line='299' column='1'/>
      <parameter type-id='80c3bb37' name='out' filepath='find_nearest.c' line='300' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='find_spheres.c' language='LANG_C11'>
    <class-decl name='bp_neighbor_search' size-in-bits='704' is-struct='yes' visibility='default' filepath='neighbors.h' line='73' column='1' id='cdf83d57'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default' filepath='neighbors.h' line='74' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default' filepath='neighbors.h' line='75' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first' type-id='393d7bb6' visibility='default' filepath='neighbors.h' line='76' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='second' type-id='393d7bb6' visibility='default' filepath='neighbors.h' line='77' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cells' type-id='6d741e8f' visibility='default' filepath='neighbors.h' line='78' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='starts' type-id='ee21e71c' visibility='default' filepath='neighbors.h' line='79' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='second_starts' type-id='ee21e71c' visibility='default' filepath='neighbors.h' line='80' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='structure_count' type-id='b59d7dce' visibility='default' filepath='neighbors.h' line='81' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='cutoffs' type-id='a6370261' visibility='default' filepath='neighbors.h' line='82' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='species' type-id='a6798dcc' visibility='default' filepath='neighbors.h' line='83' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='second_species' type-id='a6798dcc' visibility='default' filepath='neighbors.h' line='84' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='species_count' type-id='b59d7dce' visibility='default' filepath='neighbors.h' line='85' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_neighbor_search' type-id='cdf83d57' filepath='neighbors.h' line='86' column='1' id='47a47ea6'/>
    <typedef-decl name='bp_neighbor_vector_visitor' type-id='9b08f2f6' filepath='neighbors.h' line='142' column='1' id='bf6af944'/>
    <typedef-decl name='bp_neighbor_visitor' type-id='6e27bc86' filepath='neighbors.h' line='153' column='1' id='fb927c34'/>
    <qualified-type-def type-id='47a47ea6' const='yes' id='77db1576'/>
    <pointer-type-def type-id='77db1576' size-in-bits='64' id='09e29fd4'/>
    <qualified-type-def type-id='89bc747e' const='yes' id='76b8814e'/>
    <pointer-type-def type-id='76b8814e' size-in-bits='64' id='4873b06c'/>
    <pointer-type-def type-id='df1b60ec' size-in-bits='64' id='6e27bc86'/>
    <pointer-type-def type-id='a43405bc' size-in-bits='64' id='9b08f2f6'/>
    <function-decl name='bp_sap_find_neighbors' mangled-name='bp_sap_find_neighbors' filepath='find_spheres.c' line='38' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find_neighbors@@BROADPHASE_1.2'>
      <parameter type-id='2ff37f66' name='sap' filepath='find_spheres.c' line='38' column='1'/>
      <parameter type-id='09e29fd4' name='search' filepath='find_spheres.c' line='38' column='1'/>
      <parameter type-id='edbe5aa3' name='out' filepath='find_spheres.c' line='38' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_visit_neighbors' mangled-name='bp_sap_visit_neighbors' filepath='find_spheres.c' line='42' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_visit_neighbors@@BROADPHASE_1.2'>
      <parameter type-id='2ff37f66' name='sap' filepath='find_spheres.c' line='42' column='1'/>
      <parameter type-id='09e29fd4' name='search' filepath='find_spheres.c' line='42' column='1'/>
      <parameter type-id='bf6af944' name='visit' filepath='find_spheres.c' line='43' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='find_spheres.c' line='43' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_find_spheres' mangled-name='bp_sap_find_spheres' filepath='find_spheres.c' line='58' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find_spheres@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='find_spheres.c' line='58' column='1'/>
      <parameter type-id='393d7bb6' name='first' filepath='find_spheres.c' line='58' column='1'/>
      <parameter type-id='393d7bb6' name='second' filepath='find_spheres.c' line='58' column='1'/>
      <parameter type-id='6d741e8f' name='cell' filepath='find_spheres.c' line='59' column='1'/>
      <parameter type-id='edbe5aa3' name='out' filepath='find_spheres.c' line='59' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_visit_spheres' mangled-name='bp_sap_visit_spheres' filepath='find_spheres.c' line='75' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_visit_spheres@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='find_spheres.c' line='75' column='1'/>
      <parameter type-id='393d7bb6' name='first' filepath='find_spheres.c' line='75' column='1'/>
      <parameter type-id='393d7bb6' name='second' filepath='find_spheres.c' line='75' column='1'/>
      <parameter type-id='6d741e8f' name='cell' filepath='find_spheres.c' line='76' column='1'/>
      <parameter type-id='fb927c34' name='visit' filepath='find_spheres.c' line='76' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='find_spheres.c' line='76' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-type size-in-bits='64' id='df1b60ec'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='4873b06c'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='a43405bc'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='4873b06c'/>
      <parameter type-id='a6370261'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='mesh.c' language='LANG_C11'>
    <class-decl name='bp_mesh' size-in-bits='832' is-struct='yes' visibility='default' filepath='mesh.h' line='20' column='1' id='1067c1ed'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default' filepath='mesh.h' line='21' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default' filepath='mesh.h' line='22' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dimensions' type-id='8f92235e' visibility='default' filepath='mesh.h' line='23' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='index_size' type-id='8f92235e' visibility='default' filepath='mesh.h' line='24' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='start' type-id='eaa32e2f' visibility='default' filepath='mesh.h' line='25' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='end' type-id='eaa32e2f' visibility='default' filepath='mesh.h' line='26' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='stride' type-id='b59d7dce' visibility='default' filepath='mesh.h' line='27' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='vertex_count' type-id='b59d7dce' visibility='default' filepath='mesh.h' line='28' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='edges' type-id='eaa32e2f' visibility='default' filepath='mesh.h' line='29' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='edge_count' type-id='b59d7dce' visibility='default' filepath='mesh.h' line='30' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='faces' type-id='eaa32e2f' visibility='default' filepath='mesh.h' line='31' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='face_count' type-id='b59d7dce' visibility='default' filepath='mesh.h' line='32' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='vertex_filters' type-id='0c432415' visibility='default' filepath='mesh.h' line='33' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='edge_filters' type-id='0c432415' visibility='default' filepath='mesh.h' line='34' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='face_filters' type-id='0c432415' visibility='default' filepath='mesh.h' line='35' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_mesh' type-id='1067c1ed' filepath='mesh.h' line='36' column='1' id='4d2ec3c6'/>
    <qualified-type-def type-id='4d2ec3c6' const='yes' id='fcb57516'/>
    <pointer-type-def type-id='fcb57516' size-in-bits='64' id='0da78d74'/>
    <class-decl name='bp_pairs' is-struct='yes' visibility='default' is-declaration-only='yes' id='1f28fd50'/>
    <function-decl name='bp_sap_find_mesh' mangled-name='bp_sap_find_mesh' filepath='mesh.c' line='84' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find_mesh@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='mesh.c' line='84' column='1'/>
      <parameter type-id='0da78d74' name='first' filepath='mesh.c' line='84' column='1'/>
      <parameter type-id='0da78d74' name='second' filepath='mesh.c' line='84' column='1'/>
      <parameter type-id='8f92235e' name='kind' filepath='mesh.c' line='84' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='mesh.c' line='85' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_visit_mesh' mangled-name='bp_sap_visit_mesh' filepath='mesh.c' line='89' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_visit_mesh@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='mesh.c' line='89' column='1'/>
      <parameter type-id='0da78d74' name='first' filepath='mesh.c' line='89' column='1'/>
      <parameter type-id='0da78d74' name='second' filepath='mesh.c' line='89' column='1'/>
      <parameter type-id='8f92235e' name='kind' filepath='mesh.c' line='89' column='1'/>
      <parameter type-id='3438196e' name='visit' filepath='mesh.c' line='90' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='mesh.c' line='90' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_find_edges' mangled-name='bp_sap_find_edges' filepath='mesh.c' line='110' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find_edges@@BROADPHASE_1.1'>
      <parameter type-id='2ff37f66' name='sap' filepath='mesh.c' line='110' column='1'/>
      <parameter type-id='0da78d74' name='mesh' filepath='mesh.c' line='110' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='mesh.c' line='110' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='capacity.c' language='LANG_C11'>
    <pointer-type-def type-id='f93915c9' size-in-bits='64' id='5596b89a'/>
    <function-decl name='bp_world_reserve' mangled-name='bp_world_reserve' filepath='capacity.c' line='25' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_reserve@@BROADPHASE_1.1'>
      <parameter type-id='5596b89a' name='world' filepath='capacity.c' line='25' column='1'/>
      <parameter type-id='b59d7dce' name='boxes' filepath='capacity.c' line='25' column='1'/>
      <parameter type-id='b59d7dce' name='pairs' filepath='capacity.c' line='25' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_trim' mangled-name='bp_world_trim' filepath='capacity.c' line='66' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_trim@@BROADPHASE_1.1'>
      <parameter type-id='5596b89a' name='world' filepath='capacity.c' line='66' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='edits.c' language='LANG_C11'>
    <function-decl name='bp_world_add' mangled-name='bp_world_add' filepath='edits.c' line='107' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_add@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='107' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='edits.c' line='107' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='edits.c' line='107' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='edits.c' line='107' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='108' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_add_boxes' mangled-name='bp_world_add_boxes' filepath='edits.c' line='116' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_add_boxes@@BROADPHASE_1.2'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='116' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='edits.c' line='116' column='1'/>
      <parameter type-id='216f0f50' name='boxes' filepath='edits.c' line='116' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_set_filters' mangled-name='bp_world_set_filters' filepath='edits.c' line='125' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_set_filters@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='125' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='edits.c' line='125' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='edits.c' line='125' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='125' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_remove' mangled-name='bp_world_remove' filepath='edits.c' line='153' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_remove@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='153' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='edits.c' line='153' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='153' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_clear' mangled-name='bp_world_clear' filepath='edits.c' line='179' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_clear@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='179' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_exclude' mangled-name='bp_world_exclude' filepath='edits.c' line='212' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_exclude@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='212' column='1'/>
      <parameter type-id='97de1fdb' name='pairs' filepath='edits.c' line='212' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='212' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_allow' mangled-name='bp_world_allow' filepath='edits.c' line='216' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_allow@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='216' column='1'/>
      <parameter type-id='97de1fdb' name='pairs' filepath='edits.c' line='216' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='216' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='load.c' language='LANG_C11'>
    <pointer-type-def type-id='5596b89a' size-in-bits='64' id='6c44bd10'/>
    <function-decl name='bp_world_load' mangled-name='bp_world_load' filepath='load.c' line='235' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_load@@BROADPHASE_1.2'>
      <parameter type-id='80b9f9a1' name='config' filepath='load.c' line='235' column='1'/>
      <parameter type-id='eaa32e2f' name='bytes' filepath='load.c' line='235' column='1'/>
      <parameter type-id='b59d7dce' name='size' filepath='load.c' line='235' column='1'/>
      <parameter type-id='6c44bd10' name='out' filepath='load.c' line='235' column='1'/>
      <parameter type-id='90e5a454' name='error' filepath='load.c' line='236' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='move.c' language='LANG_C11'>
    <function-decl name='bp_world_move' mangled-name='bp_world_move' filepath='move.c' line='315' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_move@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='move.c' line='315' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='move.c' line='315' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='move.c' line='315' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='move.c' line='315' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_move_boxes' mangled-name='bp_world_move_boxes' filepath='move.c' line='322' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_move_boxes@@BROADPHASE_1.2'>
      <parameter type-id='5596b89a' name='world' filepath='move.c' line='322' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='move.c' line='322' column='1'/>
      <parameter type-id='216f0f50' name='boxes' filepath='move.c' line='322' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='padding.c' language='LANG_C11'>
    <function-decl name='bp_world_set_margin_double' mangled-name='bp_world_set_margin_double' filepath='padding.c' line='94' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_set_margin_double@@BROADPHASE_1.2'>
      <parameter type-id='5596b89a' name='world' filepath='padding.c' line='94' column='1'/>
      <parameter type-id='a0eb0f08' name='margin' filepath='padding.c' line='94' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_set_skin_double' mangled-name='bp_world_set_skin_double' filepath='padding.c' line='98' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_set_skin_double@@BROADPHASE_1.2'>
      <parameter type-id='5596b89a' name='world' filepath='padding.c' line='98' column='1'/>
      <parameter type-id='a0eb0f08' name='skin' filepath='padding.c' line='98' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_set_margin' mangled-name='bp_world_set_margin' filepath='padding.c' line='102' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_set_margin@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='padding.c' line='102' column='1'/>
      <parameter type-id='a6c45d85' name='margin' filepath='padding.c' line='102' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_set_skin' mangled-name='bp_world_set_skin' filepath='padding.c' line='106' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_set_skin@@BROADPHASE_1.1'>
      <parameter type-id='5596b89a' name='world' filepath='padding.c' line='106' column='1'/>
      <parameter type-id='a6c45d85' name='skin' filepath='padding.c' line='106' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_margin' mangled-name='bp_world_margin' filepath='padding.c' line='110' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_margin@@BROADPHASE_1.2'>
      <parameter type-id='64942809' name='world' filepath='padding.c' line='110' column='1'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='bp_world_skin' mangled-name='bp_world_skin' filepath='padding.c' line='111' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_skin@@BROADPHASE_1.2'>
      <parameter type-id='64942809' name='world' filepath='padding.c' line='111' column='1'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='read.c' language='LANG_C11'>
    <pointer-type-def type-id='98cad8ed' size-in-bits='64' id='affac5f8'/>
    <pointer-type-def type-id='a502c983' size-in-bits='64' id='6ccb44da'/>
    <function-decl name='bp_world_get' mangled-name='bp_world_get' filepath='read.c' line='40' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_get@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='read.c' line='40' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='read.c' line='40' column='1'/>
      <parameter type-id='0da47660' name='boxes' filepath='read.c' line='40' column='1'/>
      <parameter type-id='affac5f8' name='filters' filepath='read.c' line='40' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='read.c' line='41' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_get_boxes' mangled-name='bp_world_get_boxes' filepath='read.c' line='46' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_get_boxes@@BROADPHASE_1.2'>
      <parameter type-id='64942809' name='world' filepath='read.c' line='46' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='read.c' line='46' column='1'/>
      <parameter type-id='7408d286' name='boxes' filepath='read.c' line='46' column='1'/>
      <parameter type-id='affac5f8' name='filters' filepath='read.c' line='46' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='read.c' line='47' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_ids' mangled-name='bp_world_ids' filepath='read.c' line='55' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_ids@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='read.c' line='55' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='read.c' line='55' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='read.c' line='55' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='read.c' line='55' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_exclusions' mangled-name='bp_world_exclusions' filepath='read.c' line='72' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_exclusions@@BROADPHASE_1.1'>
      <parameter type-id='64942809' name='world' filepath='read.c' line='72' column='1'/>
      <parameter type-id='6ccb44da' name='pairs' filepath='read.c' line='72' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='read.c' line='72' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='read.c' line='72' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='save.c' language='LANG_C11'>
    <function-decl name='bp_world_save' mangled-name='bp_world_save' filepath='save.c' line='141' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_save@@BROADPHASE_1.2'>
      <parameter type-id='5596b89a' name='world' filepath='save.c' line='141' column='1'/>
      <parameter type-id='eaa32e2f' name='bytes' filepath='save.c' line='141' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='save.c' line='141' column='1'/>
      <parameter type-id='78c01427' name='size' filepath='save.c' line='141' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sorted_pairs.c' language='LANG_C11'>
    <pointer-type-def type-id='c2ac3f0c' size-in-bits='64' id='06246c6d'/>
    <function-decl name='bp_world_pairs' mangled-name='bp_world_pairs' filepath='sorted_pairs.c' line='105' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_pairs@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='sorted_pairs.c' line='105' column='1'/>
      <parameter type-id='06246c6d' name='out' filepath='sorted_pairs.c' line='105' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='update.c' language='LANG_C11'>
    <function-decl name='bp_world_update' mangled-name='bp_world_update' filepath='update.c' line='117' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_update@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='update.c' line='117' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='world.c' language='LANG_C11'>
    <function-decl name='bp_world_create' mangled-name='bp_world_create' filepath='world.c' line='5' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_create@@BROADPHASE_1.0'>
      <parameter type-id='80b9f9a1' name='config' filepath='world.c' line='5' column='1'/>
      <parameter type-id='6c44bd10' name='out' filepath='world.c' line='5' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_create_typed' mangled-name='bp_world_create_typed' filepath='world.c' line='9' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_create_typed@@BROADPHASE_1.2'>
      <parameter type-id='80b9f9a1' name='config' filepath='world.c' line='9' column='1'/>
      <parameter type-id='8f92235e' name='type' filepath='world.c' line='9' column='1'/>
      <parameter type-id='8f92235e' name='dimensions' filepath='world.c' line='9' column='1'/>
      <parameter type-id='6c44bd10' name='out' filepath='world.c' line='9' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_destroy' mangled-name='bp_world_destroy' filepath='world.c' line='30' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_destroy@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='world.c' line='30' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_world_cap_kernel' mangled-name='bp_world_cap_kernel' filepath='world.c' line='48' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_cap_kernel@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='world.c' line='48' column='1'/>
      <parameter type-id='3ff5601b' name='kernel' filepath='world.c' line='48' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_prepare_queries' mangled-name='bp_world_prepare_queries' filepath='world.c' line='58' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_prepare_queries@@BROADPHASE_1.2'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='58' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_type' mangled-name='bp_world_type' filepath='world.c' line='66' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_type@@BROADPHASE_1.2'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='66' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_world_dimensions' mangled-name='bp_world_dimensions' filepath='world.c' line='69' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_dimensions@@BROADPHASE_1.2'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='69' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_world_kernel' mangled-name='bp_world_kernel' filepath='world.c' line='70' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_kernel@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='70' column='1'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='bp_world_box_count' mangled-name='bp_world_box_count' filepath='world.c' line='71' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_box_count@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='71' column='1'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='bp_world_pair_count' mangled-name='bp_world_pair_count' filepath='world.c' line='72' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_pair_count@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='72' column='1'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='bp_world_error' mangled-name='bp_world_error' filepath='world.c' line='73' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_error@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='73' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
    <function-decl name='bp_world_memory' mangled-name='bp_world_memory' filepath='world.c' line='75' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_memory@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='75' column='1'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='bp_world_ended' mangled-name='bp_world_ended' filepath='world.c' line='79' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_ended@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='79' column='1'/>
      <return type-id='c2ac3f0c'/>
    </function-decl>
    <function-decl name='bp_world_begun' mangled-name='bp_world_begun' filepath='world.c' line='83' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_begun@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='83' column='1'/>
      <return type-id='c2ac3f0c'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
