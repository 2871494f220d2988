<abi-corpus version='2.1' soname='libbroadphase.so.1'>
  <elf-function-symbols>
    <elf-symbol name='bp_aabb_from_doubles' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabb_from_sphere' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabb_grow' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabb_sweep' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_aabb_transform' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_kernel_name' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_boundaries' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_box_sectors' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_cap_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_counts' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_error' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_find' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_look_at' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_members' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_reset' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_sector' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_flags' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_jitter' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_margin' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_seed' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_set_view' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_octgrid_view' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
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
    <elf-symbol name='bp_pool_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pool_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_pool_threads' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_cap_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_error' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_find_between' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_next_axis' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_set_axis' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_set_flags' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_set_margin' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_variances' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_visit' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_sap_visit_between' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_status_string' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_version' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_add' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_allow' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_begun' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_box_count' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_cap_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_cast_box' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_cast_ray' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_clear' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_create' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_destroy' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_ended' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_error' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_exclude' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_get' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_ids' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_kernel' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_memory' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_move' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_pair_count' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_pairs' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_box' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_frustum' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_nearest' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_planes' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_query_sphere' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_remove' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_set_filters' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_set_margin' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='bp_world_update' version='BROADPHASE_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='names.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' filepath='types.h' line='41' column='1' id='33f57a65'/>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' filepath='types.h' line='42' column='1' id='62f1140c'/>
    <typedef-decl name='bp_status' type-id='3ff5601b' filepath='core.h' line='63' column='1' id='e83cf0d5'/>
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
    <class-decl name='bp_scheduler' size-in-bits='128' is-struct='yes' visibility='default' filepath='core.h' line='131' column='1' id='97e0c7b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='66050539' visibility='default' filepath='core.h' line='134' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default' filepath='core.h' line='135' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_scheduler' type-id='97e0c7b5' filepath='core.h' line='136' column='1' id='6646f7a8'/>
    <pointer-type-def type-id='6646f7a8' size-in-bits='64' id='8e382875'/>
    <qualified-type-def type-id='6646f7a8' const='yes' id='80eb9ed8'/>
    <pointer-type-def type-id='80eb9ed8' size-in-bits='64' id='e4eb36f6'/>
    <pointer-type-def type-id='609191f2' size-in-bits='64' id='76794904'/>
    <pointer-type-def type-id='f8d73465' size-in-bits='64' id='66050539'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='bp_pool_create' mangled-name='bp_pool_create' filepath='pool.c' line='148' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pool_create@@BROADPHASE_1.0'>
      <parameter type-id='8f92235e' name='threads' filepath='pool.c' line='148' column='1'/>
      <parameter type-id='8e382875' name='out' filepath='pool.c' line='148' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pool_threads' mangled-name='bp_pool_threads' filepath='pool.c' line='173' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pool_threads@@BROADPHASE_1.0'>
      <parameter type-id='e4eb36f6' name='pool' filepath='pool.c' line='173' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_pool_destroy' mangled-name='bp_pool_destroy' filepath='pool.c' line='177' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pool_destroy@@BROADPHASE_1.0'>
      <parameter type-id='8e382875' name='pool' filepath='pool.c' line='177' column='1'/>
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
    <class-decl name='bp_aabb' size-in-bits='192' is-struct='yes' visibility='default' filepath='core.h' line='82' column='1' id='f4325392'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='min' type-id='c723f882' visibility='default' filepath='core.h' line='83' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='max' type-id='c723f882' visibility='default' filepath='core.h' line='84' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_aabb' type-id='f4325392' filepath='core.h' line='85' column='1' id='a7d9c9c5'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <pointer-type-def type-id='a7d9c9c5' size-in-bits='64' id='0da47660'/>
    <qualified-type-def type-id='a7d9c9c5' const='yes' id='5535c3f5'/>
    <pointer-type-def type-id='5535c3f5' size-in-bits='64' id='02a3580d'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <function-decl name='bp_aabb_from_sphere' mangled-name='bp_aabb_from_sphere' filepath='box.c' line='18' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_from_sphere@@BROADPHASE_1.0'>
      <parameter type-id='bc47ccdc' name='center' filepath='box.c' line='18' column='1'/>
      <parameter type-id='a6c45d85' name='radius' filepath='box.c' line='18' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='18' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabb_grow' mangled-name='bp_aabb_grow' filepath='box.c' line='27' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_grow@@BROADPHASE_1.0'>
      <parameter type-id='02a3580d' name='box' filepath='box.c' line='27' column='1'/>
      <parameter type-id='a6c45d85' name='margin' filepath='box.c' line='27' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='27' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabb_sweep' mangled-name='bp_aabb_sweep' filepath='box.c' line='33' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_sweep@@BROADPHASE_1.0'>
      <parameter type-id='02a3580d' name='from' filepath='box.c' line='33' column='1'/>
      <parameter type-id='02a3580d' name='to' filepath='box.c' line='33' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='33' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabb_from_doubles' mangled-name='bp_aabb_from_doubles' filepath='box.c' line='40' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_from_doubles@@BROADPHASE_1.0'>
      <parameter type-id='a6370261' name='min' filepath='box.c' line='40' column='1'/>
      <parameter type-id='a6370261' name='max' filepath='box.c' line='40' column='1'/>
      <parameter type-id='a6370261' name='origin' filepath='box.c' line='40' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='40' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_aabb_transform' mangled-name='bp_aabb_transform' filepath='box.c' line='56' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_aabb_transform@@BROADPHASE_1.0'>
      <parameter type-id='02a3580d' name='box' filepath='box.c' line='56' column='1'/>
      <parameter type-id='bc47ccdc' name='matrix' filepath='box.c' line='56' column='1'/>
      <parameter type-id='0da47660' name='out' filepath='box.c' line='56' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='octgrid.c' language='LANG_C11'>
    <class-decl name='bp_allocator' size-in-bits='192' is-struct='yes' visibility='default' filepath='core.h' line='122' column='1' id='08df0b8d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='allocate' type-id='71b26e6e' visibility='default' filepath='core.h' line='124' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='1f6ac5aa' visibility='default' filepath='core.h' line='126' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default' filepath='core.h' line='127' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_config' size-in-bits='256' is-struct='yes' visibility='default' filepath='core.h' line='157' column='1' id='3cd171b6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default' filepath='core.h' line='158' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='threads' type-id='8f92235e' visibility='default' filepath='core.h' line='159' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_pairs' type-id='9c313c2d' visibility='default' filepath='core.h' line='160' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='allocator' type-id='e8e68c52' visibility='default' filepath='core.h' line='161' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='scheduler' type-id='e4eb36f6' visibility='default' filepath='core.h' line='162' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_error' size-in-bits='128' is-struct='yes' visibility='default' filepath='core.h' line='166' column='1' id='0269ebbe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='message' type-id='80f4b756' visibility='default' filepath='core.h' line='167' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='b59d7dce' visibility='default' filepath='core.h' line='168' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_filter' size-in-bits='192' is-struct='yes' visibility='default' filepath='core.h' line='104' column='1' id='678a31ca'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='category' type-id='9c313c2d' visibility='default' filepath='core.h' line='105' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default' filepath='core.h' line='106' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='group' type-id='8f92235e' visibility='default' filepath='core.h' line='107' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='space' type-id='149c6638' visibility='default' filepath='core.h' line='108' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='176'>
        <var-decl name='flags' type-id='149c6638' visibility='default' filepath='core.h' line='109' column='1'/>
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
    <typedef-decl name='__uint64_t' type-id='f0981eec' filepath='types.h' line='45' column='1' id='8910171f'/>
    <typedef-decl name='bp_allocator' type-id='08df0b8d' filepath='core.h' line='128' column='1' id='bac70c3c'/>
    <typedef-decl name='bp_config' type-id='3cd171b6' filepath='core.h' line='163' column='1' id='f128a6a1'/>
    <typedef-decl name='bp_error' type-id='0269ebbe' filepath='core.h' line='169' column='1' id='2d611ecb'/>
    <typedef-decl name='bp_filter' type-id='678a31ca' filepath='core.h' line='110' column='1' id='98cad8ed'/>
    <typedef-decl name='bp_id_span' type-id='903aef76' filepath='pairs.h' line='34' column='1' id='c2e14267'/>
    <typedef-decl name='bp_octgrid' type-id='781f9dda' filepath='octgrid.h' line='17' column='1' id='dbf21c57'/>
    <typedef-decl name='bp_pairs' type-id='1f28fd4d' filepath='pairs.h' line='16' column='1' id='b363e4d0'/>
    <typedef-decl name='size_t' type-id='f0981eec' filepath='stddef.h' line='214' column='1' id='b59d7dce'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' filepath='stdint-uintn.h' line='25' column='1' id='149c6638'/>
    <typedef-decl name='uint64_t' type-id='8910171f' filepath='stdint-uintn.h' line='27' column='1' id='9c313c2d'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='dbf21c57' size-in-bits='64' id='f2cb9638'/>
    <pointer-type-def type-id='f2cb9638' size-in-bits='64' id='487d3e56'/>
    <pointer-type-def type-id='b363e4d0' size-in-bits='64' id='1d25a6dd'/>
    <qualified-type-def type-id='bac70c3c' const='yes' id='bcd4bd8c'/>
    <pointer-type-def type-id='bcd4bd8c' size-in-bits='64' id='e8e68c52'/>
    <qualified-type-def type-id='f128a6a1' const='yes' id='ca04e851'/>
    <pointer-type-def type-id='ca04e851' size-in-bits='64' id='80b9f9a1'/>
    <qualified-type-def type-id='98cad8ed' const='yes' id='98086c9d'/>
    <pointer-type-def type-id='98086c9d' size-in-bits='64' id='0c432415'/>
    <qualified-type-def type-id='dbf21c57' const='yes' id='3d7cc167'/>
    <pointer-type-def type-id='3d7cc167' size-in-bits='64' id='18644c37'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='65c9a2a8' size-in-bits='64' id='1f6ac5aa'/>
    <pointer-type-def type-id='372c10fc' size-in-bits='64' id='71b26e6e'/>
    <class-decl name='bp_pairs' is-struct='yes' visibility='default' is-declaration-only='yes' id='1f28fd4d'/>
    <class-decl name='bp_octgrid' is-struct='yes' visibility='default' filepath='octgrid.c' line='11' column='1' is-declaration-only='yes' id='781f9dda'/>
    <function-decl name='bp_octgrid_create' mangled-name='bp_octgrid_create' filepath='octgrid.c' line='23' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_create@@BROADPHASE_1.0'>
      <parameter type-id='80b9f9a1' name='config' filepath='octgrid.c' line='23' column='1'/>
      <parameter type-id='487d3e56' name='out' filepath='octgrid.c' line='23' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_destroy' mangled-name='bp_octgrid_destroy' filepath='octgrid.c' line='35' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_destroy@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='35' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_view' mangled-name='bp_octgrid_set_view' filepath='octgrid.c' line='47' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_view@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='47' column='1'/>
      <parameter type-id='bc47ccdc' name='view' filepath='octgrid.c' line='47' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_look_at' mangled-name='bp_octgrid_look_at' filepath='octgrid.c' line='56' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_look_at@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='56' column='1'/>
      <parameter type-id='bc47ccdc' name='eye' filepath='octgrid.c' line='56' column='1'/>
      <parameter type-id='bc47ccdc' name='target' filepath='octgrid.c' line='56' column='1'/>
      <parameter type-id='bc47ccdc' name='up' filepath='octgrid.c' line='56' column='1'/>
      <parameter type-id='8f92235e' name='handedness' filepath='octgrid.c' line='57' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_view' mangled-name='bp_octgrid_view' filepath='octgrid.c' line='65' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_view@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='65' column='1'/>
      <parameter type-id='361f7a7d' name='out' filepath='octgrid.c' line='65' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_jitter' mangled-name='bp_octgrid_set_jitter' filepath='octgrid.c' line='69' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_jitter@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='69' column='1'/>
      <parameter type-id='a6c45d85' name='amount' filepath='octgrid.c' line='69' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_seed' mangled-name='bp_octgrid_set_seed' filepath='octgrid.c' line='75' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_seed@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='75' column='1'/>
      <parameter type-id='9c313c2d' name='seed' filepath='octgrid.c' line='75' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_flags' mangled-name='bp_octgrid_set_flags' filepath='octgrid.c' line='81' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_flags@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='81' column='1'/>
      <parameter type-id='8f92235e' name='flags' filepath='octgrid.c' line='81' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_set_margin' mangled-name='bp_octgrid_set_margin' filepath='octgrid.c' line='88' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_set_margin@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='88' column='1'/>
      <parameter type-id='a6c45d85' name='margin' filepath='octgrid.c' line='88' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_cap_kernel' mangled-name='bp_octgrid_cap_kernel' filepath='octgrid.c' line='92' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_cap_kernel@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='92' column='1'/>
      <parameter type-id='3ff5601b' name='kernel' filepath='octgrid.c' line='92' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_kernel' mangled-name='bp_octgrid_kernel' filepath='octgrid.c' line='96' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_kernel@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='96' column='1'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='bp_octgrid_reset' mangled-name='bp_octgrid_reset' filepath='octgrid.c' line='98' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_reset@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='98' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_boundaries' mangled-name='bp_octgrid_boundaries' filepath='octgrid.c' line='107' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_boundaries@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='107' column='1'/>
      <parameter type-id='361f7a7d' name='out' filepath='octgrid.c' line='107' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_sector' mangled-name='bp_octgrid_sector' filepath='octgrid.c' line='111' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_sector@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='111' column='1'/>
      <parameter type-id='bc47ccdc' name='point' filepath='octgrid.c' line='111' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_octgrid_find' mangled-name='bp_octgrid_find' filepath='octgrid.c' line='153' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_find@@BROADPHASE_1.0'>
      <parameter type-id='f2cb9638' name='grid' filepath='octgrid.c' line='153' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='octgrid.c' line='153' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='octgrid.c' line='153' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='octgrid.c' line='153' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='octgrid.c' line='154' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_octgrid_counts' mangled-name='bp_octgrid_counts' filepath='octgrid.c' line='176' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_counts@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='176' column='1'/>
      <parameter type-id='78c01427' name='out' filepath='octgrid.c' line='176' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_octgrid_box_sectors' mangled-name='bp_octgrid_box_sectors' filepath='octgrid.c' line='181' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_box_sectors@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='181' column='1'/>
      <parameter type-id='b59d7dce' name='index' filepath='octgrid.c' line='181' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_octgrid_members' mangled-name='bp_octgrid_members' filepath='octgrid.c' line='185' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_members@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='185' column='1'/>
      <parameter type-id='8f92235e' name='sector' filepath='octgrid.c' line='185' column='1'/>
      <return type-id='c2e14267'/>
    </function-decl>
    <function-decl name='bp_octgrid_error' mangled-name='bp_octgrid_error' filepath='octgrid.c' line='189' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_octgrid_error@@BROADPHASE_1.0'>
      <parameter type-id='18644c37' name='grid' filepath='octgrid.c' line='189' column='1'/>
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
  <abi-instr address-size='64' path='pairs.c' language='LANG_C11'>
    <class-decl name='bp_pair' size-in-bits='64' is-struct='yes' visibility='default' filepath='core.h' line='88' column='1' id='0d05d1ec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='a' type-id='8f92235e' visibility='default' filepath='core.h' line='89' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='b' type-id='8f92235e' visibility='default' filepath='core.h' line='90' column='1'/>
      </data-member>
    </class-decl>
    <class-decl name='bp_pair_span' size-in-bits='128' is-struct='yes' visibility='default' filepath='core.h' line='94' column='1' id='3a4a23dd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='97de1fdb' visibility='default' filepath='core.h' line='95' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default' filepath='core.h' line='96' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_pair' type-id='0d05d1ec' filepath='core.h' line='91' column='1' id='a502c983'/>
    <typedef-decl name='bp_pair_span' type-id='3a4a23dd' filepath='core.h' line='97' column='1' id='c2ac3f0c'/>
    <pointer-type-def type-id='1d25a6dd' size-in-bits='64' id='d945d6d5'/>
    <qualified-type-def type-id='a502c983' const='yes' id='b46775b3'/>
    <pointer-type-def type-id='b46775b3' size-in-bits='64' id='97de1fdb'/>
    <qualified-type-def type-id='b363e4d0' const='yes' id='bede5d40'/>
    <pointer-type-def type-id='bede5d40' size-in-bits='64' id='e20d0dde'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <function-decl name='bp_pairs_create' mangled-name='bp_pairs_create' filepath='pairs.c' line='9' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_create@@BROADPHASE_1.0'>
      <parameter type-id='80b9f9a1' name='config' filepath='pairs.c' line='9' column='1'/>
      <parameter type-id='d945d6d5' name='out' filepath='pairs.c' line='9' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_destroy' mangled-name='bp_pairs_destroy' filepath='pairs.c' line='18' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_destroy@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='18' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_pairs_clear' mangled-name='bp_pairs_clear' filepath='pairs.c' line='55' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_clear@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='55' column='1'/>
      <parameter type-id='8f92235e' name='kind' filepath='pairs.c' line='55' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_kind' mangled-name='bp_pairs_kind' filepath='pairs.c' line='63' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_kind@@BROADPHASE_1.0'>
      <parameter type-id='e20d0dde' name='set' filepath='pairs.c' line='63' column='1'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='bp_pairs_span' mangled-name='bp_pairs_span' filepath='pairs.c' line='65' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_span@@BROADPHASE_1.0'>
      <parameter type-id='e20d0dde' name='set' filepath='pairs.c' line='65' column='1'/>
      <return type-id='c2ac3f0c'/>
    </function-decl>
    <function-decl name='bp_pairs_error' mangled-name='bp_pairs_error' filepath='pairs.c' line='69' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_error@@BROADPHASE_1.0'>
      <parameter type-id='e20d0dde' name='set' filepath='pairs.c' line='69' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
    <function-decl name='bp_pairs_contains' mangled-name='bp_pairs_contains' filepath='pairs.c' line='88' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_contains@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='88' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='88' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='88' column='1'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='bp_pairs_insert' mangled-name='bp_pairs_insert' filepath='pairs.c' line='92' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_insert@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='92' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='92' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='92' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_remove' mangled-name='bp_pairs_remove' filepath='pairs.c' line='115' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_remove@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='115' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='115' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='115' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_set_value' mangled-name='bp_pairs_set_value' filepath='pairs.c' line='138' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_set_value@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='138' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='138' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='138' column='1'/>
      <parameter type-id='9c313c2d' name='value' filepath='pairs.c' line='138' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_pairs_get_value' mangled-name='bp_pairs_get_value' filepath='pairs.c' line='152' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_get_value@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='pairs.c' line='152' column='1'/>
      <parameter type-id='8f92235e' name='a' filepath='pairs.c' line='152' column='1'/>
      <parameter type-id='8f92235e' name='b' filepath='pairs.c' line='152' column='1'/>
      <parameter type-id='5d6479ae' name='value' filepath='pairs.c' line='152' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='diff.c' language='LANG_C11'>
    <function-decl name='bp_pairs_diff' mangled-name='bp_pairs_diff' filepath='diff.c' line='67' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_diff@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='previous' filepath='diff.c' line='67' column='1'/>
      <parameter type-id='1d25a6dd' name='current' filepath='diff.c' line='67' column='1'/>
      <parameter type-id='1d25a6dd' name='begun' filepath='diff.c' line='67' column='1'/>
      <parameter type-id='1d25a6dd' name='ended' filepath='diff.c' line='67' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='order.c' language='LANG_C11'>
    <function-decl name='bp_pairs_sort' mangled-name='bp_pairs_sort' filepath='order.c' line='54' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_sort@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='order.c' line='54' column='1'/>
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
  <abi-instr address-size='64' path='spheres.c' language='LANG_C11'>
    <class-decl name='bp_sphere' size-in-bits='128' is-struct='yes' visibility='default' filepath='pairs.h' line='37' column='1' id='7ace304d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='center' type-id='c723f882' visibility='default' filepath='pairs.h' line='38' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default' filepath='pairs.h' line='39' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_sphere' type-id='7ace304d' filepath='pairs.h' line='40' column='1' id='5b905d5e'/>
    <qualified-type-def type-id='5b905d5e' const='yes' id='27c2a16e'/>
    <pointer-type-def type-id='27c2a16e' size-in-bits='64' id='db63de0c'/>
    <function-decl name='bp_pairs_narrow_to_spheres' mangled-name='bp_pairs_narrow_to_spheres' filepath='spheres.c' line='51' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_pairs_narrow_to_spheres@@BROADPHASE_1.0'>
      <parameter type-id='1d25a6dd' name='set' filepath='spheres.c' line='51' column='1'/>
      <parameter type-id='db63de0c' name='first' filepath='spheres.c' line='51' column='1'/>
      <parameter type-id='b59d7dce' name='first_count' filepath='spheres.c' line='51' column='1'/>
      <parameter type-id='db63de0c' name='second' filepath='spheres.c' line='52' column='1'/>
      <parameter type-id='b59d7dce' name='second_count' filepath='spheres.c' line='52' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sap.c' language='LANG_C11'>
    <typedef-decl name='bp_pair_visitor' type-id='1ffb4c79' filepath='sap.h' line='89' column='1' id='3438196e'/>
    <typedef-decl name='bp_sap' type-id='6104b360' filepath='sap.h' line='17' column='1' id='361e98c9'/>
    <pointer-type-def type-id='361e98c9' size-in-bits='64' id='2ff37f66'/>
    <pointer-type-def type-id='2ff37f66' size-in-bits='64' id='c85164a4'/>
    <qualified-type-def type-id='361e98c9' const='yes' id='4271fb59'/>
    <pointer-type-def type-id='4271fb59' size-in-bits='64' id='0c6ed609'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='1726c39d' size-in-bits='64' id='1ffb4c79'/>
    <class-decl name='bp_pairs' is-struct='yes' visibility='default' is-declaration-only='yes' id='1f28fd4e'/>
    <class-decl name='bp_sap' is-struct='yes' visibility='default' filepath='sap.c' line='7' column='1' is-declaration-only='yes' id='6104b360'/>
    <function-decl name='bp_sap_create' mangled-name='bp_sap_create' filepath='sap.c' line='19' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_create@@BROADPHASE_1.0'>
      <parameter type-id='80b9f9a1' name='config' filepath='sap.c' line='19' column='1'/>
      <parameter type-id='c85164a4' name='out' filepath='sap.c' line='19' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_destroy' mangled-name='bp_sap_destroy' filepath='sap.c' line='29' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_destroy@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='29' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_sap_set_axis' mangled-name='bp_sap_set_axis' filepath='sap.c' line='35' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_set_axis@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='35' column='1'/>
      <parameter type-id='3ff5601b' name='axis' filepath='sap.c' line='35' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_next_axis' mangled-name='bp_sap_next_axis' filepath='sap.c' line='44' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_next_axis@@BROADPHASE_1.0'>
      <parameter type-id='0c6ed609' name='sap' filepath='sap.c' line='44' column='1'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='bp_sap_variances' mangled-name='bp_sap_variances' filepath='sap.c' line='46' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_variances@@BROADPHASE_1.0'>
      <parameter type-id='0c6ed609' name='sap' filepath='sap.c' line='46' column='1'/>
      <parameter type-id='7408d286' name='out' filepath='sap.c' line='46' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_sap_set_flags' mangled-name='bp_sap_set_flags' filepath='sap.c' line='50' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_set_flags@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='50' column='1'/>
      <parameter type-id='8f92235e' name='flags' filepath='sap.c' line='50' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_set_margin' mangled-name='bp_sap_set_margin' filepath='sap.c' line='58' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_set_margin@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='58' column='1'/>
      <parameter type-id='a6c45d85' name='margin' filepath='sap.c' line='58' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_cap_kernel' mangled-name='bp_sap_cap_kernel' filepath='sap.c' line='62' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_cap_kernel@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='62' column='1'/>
      <parameter type-id='3ff5601b' name='kernel' filepath='sap.c' line='62' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_kernel' mangled-name='bp_sap_kernel' filepath='sap.c' line='66' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_kernel@@BROADPHASE_1.0'>
      <parameter type-id='0c6ed609' name='sap' filepath='sap.c' line='66' column='1'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='bp_sap_error' mangled-name='bp_sap_error' filepath='sap.c' line='68' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_error@@BROADPHASE_1.0'>
      <parameter type-id='0c6ed609' name='sap' filepath='sap.c' line='68' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
    <function-decl name='bp_sap_find' mangled-name='bp_sap_find' filepath='sap.c' line='178' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='178' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='sap.c' line='178' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='sap.c' line='178' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='sap.c' line='178' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='sap.c' line='179' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_find_between' mangled-name='bp_sap_find_between' filepath='sap.c' line='183' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_find_between@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='183' column='1'/>
      <parameter type-id='02a3580d' name='first' filepath='sap.c' line='183' column='1'/>
      <parameter type-id='0c432415' name='first_filters' filepath='sap.c' line='183' column='1'/>
      <parameter type-id='b59d7dce' name='first_count' filepath='sap.c' line='184' column='1'/>
      <parameter type-id='02a3580d' name='second' filepath='sap.c' line='184' column='1'/>
      <parameter type-id='0c432415' name='second_filters' filepath='sap.c' line='184' column='1'/>
      <parameter type-id='b59d7dce' name='second_count' filepath='sap.c' line='185' column='1'/>
      <parameter type-id='1d25a6dd' name='out' filepath='sap.c' line='185' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_visit' mangled-name='bp_sap_visit' filepath='sap.c' line='189' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_visit@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='189' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='sap.c' line='189' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='sap.c' line='189' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='sap.c' line='189' column='1'/>
      <parameter type-id='3438196e' name='visit' filepath='sap.c' line='190' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='sap.c' line='190' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_sap_visit_between' mangled-name='bp_sap_visit_between' filepath='sap.c' line='194' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_sap_visit_between@@BROADPHASE_1.0'>
      <parameter type-id='2ff37f66' name='sap' filepath='sap.c' line='194' column='1'/>
      <parameter type-id='02a3580d' name='first' filepath='sap.c' line='194' column='1'/>
      <parameter type-id='0c432415' name='first_filters' filepath='sap.c' line='194' column='1'/>
      <parameter type-id='b59d7dce' name='first_count' filepath='sap.c' line='195' column='1'/>
      <parameter type-id='02a3580d' name='second' filepath='sap.c' line='195' column='1'/>
      <parameter type-id='0c432415' name='second_filters' filepath='sap.c' line='195' column='1'/>
      <parameter type-id='b59d7dce' name='second_count' filepath='sap.c' line='196' column='1'/>
      <parameter type-id='3438196e' name='visit' filepath='sap.c' line='196' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='sap.c' line='196' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-type size-in-bits='64' id='1726c39d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='97de1fdb'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='edits.c' language='LANG_C11'>
    <typedef-decl name='bp_world' type-id='6a9c418c' filepath='world.h' line='20' column='1' id='f93915c9'/>
    <pointer-type-def type-id='f93915c9' size-in-bits='64' id='5596b89a'/>
    <function-decl name='bp_world_add' mangled-name='bp_world_add' filepath='edits.c' line='25' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_add@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='25' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='edits.c' line='25' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='edits.c' line='25' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='edits.c' line='25' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='26' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_set_filters' mangled-name='bp_world_set_filters' filepath='edits.c' line='48' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_set_filters@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='48' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='edits.c' line='48' column='1'/>
      <parameter type-id='0c432415' name='filters' filepath='edits.c' line='48' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='48' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_remove' mangled-name='bp_world_remove' filepath='edits.c' line='75' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_remove@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='75' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='edits.c' line='75' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='75' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_clear' mangled-name='bp_world_clear' filepath='edits.c' line='101' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_clear@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='101' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_exclude' mangled-name='bp_world_exclude' filepath='edits.c' line='134' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_exclude@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='134' column='1'/>
      <parameter type-id='97de1fdb' name='pairs' filepath='edits.c' line='134' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='134' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_allow' mangled-name='bp_world_allow' filepath='edits.c' line='138' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_allow@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='edits.c' line='138' column='1'/>
      <parameter type-id='97de1fdb' name='pairs' filepath='edits.c' line='138' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='edits.c' line='138' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <class-decl name='bp_world' is-struct='yes' visibility='default' filepath='state.h' line='27' column='1' is-declaration-only='yes' id='6a9c418c'/>
  </abi-instr>
  <abi-instr address-size='64' path='move.c' language='LANG_C11'>
    <function-decl name='bp_world_move' mangled-name='bp_world_move' filepath='move.c' line='124' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_move@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='move.c' line='124' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='move.c' line='124' column='1'/>
      <parameter type-id='02a3580d' name='boxes' filepath='move.c' line='124' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='move.c' line='124' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='query_ordered.c' language='LANG_C11'>
    <typedef-decl name='bp_hit_visitor' type-id='dc3b0cee' filepath='query.h' line='73' column='1' id='2adcf2fd'/>
    <qualified-type-def type-id='f93915c9' const='yes' id='82d2a159'/>
    <pointer-type-def type-id='82d2a159' size-in-bits='64' id='64942809'/>
    <pointer-type-def type-id='e009e9bc' size-in-bits='64' id='dc3b0cee'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <function-decl name='bp_world_cast_box' mangled-name='bp_world_cast_box' filepath='query_ordered.c' line='194' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_cast_box@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='query_ordered.c' line='194' column='1'/>
      <parameter type-id='02a3580d' name='box' filepath='query_ordered.c' line='194' column='1'/>
      <parameter type-id='bc47ccdc' name='direction' filepath='query_ordered.c' line='194' column='1'/>
      <parameter type-id='a6c45d85' name='max_t' filepath='query_ordered.c' line='194' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='query_ordered.c' line='195' column='1'/>
      <parameter type-id='2adcf2fd' name='visit' filepath='query_ordered.c' line='195' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='query_ordered.c' line='195' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_cast_ray' mangled-name='bp_world_cast_ray' filepath='query_ordered.c' line='211' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_cast_ray@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='query_ordered.c' line='211' column='1'/>
      <parameter type-id='bc47ccdc' name='origin' filepath='query_ordered.c' line='211' column='1'/>
      <parameter type-id='bc47ccdc' name='direction' filepath='query_ordered.c' line='211' column='1'/>
      <parameter type-id='a6c45d85' name='max_t' filepath='query_ordered.c' line='211' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='query_ordered.c' line='212' column='1'/>
      <parameter type-id='2adcf2fd' name='visit' filepath='query_ordered.c' line='212' column='1'/>
      <parameter type-id='eaa32e2f' name='user' filepath='query_ordered.c' line='212' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_query_nearest' mangled-name='bp_world_query_nearest' filepath='query_ordered.c' line='248' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_nearest@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='query_ordered.c' line='248' column='1'/>
      <parameter type-id='bc47ccdc' name='point' filepath='query_ordered.c' line='248' column='1'/>
      <parameter type-id='a6c45d85' name='max_distance' filepath='query_ordered.c' line='248' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='query_ordered.c' line='248' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='query_ordered.c' line='249' column='1'/>
      <parameter type-id='361f7a7d' name='distances' filepath='query_ordered.c' line='249' column='1'/>
      <parameter type-id='b59d7dce' name='k' filepath='query_ordered.c' line='249' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='query_ordered.c' line='249' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-type size-in-bits='64' id='e009e9bc'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='a6c45d85'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='query_region.c' language='LANG_C11'>
    <class-decl name='bp_plane' size-in-bits='128' is-struct='yes' visibility='default' filepath='query.h' line='36' column='1' id='71d3cbea'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='normal' type-id='c723f882' visibility='default' filepath='query.h' line='37' column='1'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='offset' type-id='a6c45d85' visibility='default' filepath='query.h' line='38' column='1'/>
      </data-member>
    </class-decl>
    <typedef-decl name='bp_plane' type-id='71d3cbea' filepath='query.h' line='39' column='1' id='a6cff3bb'/>
    <qualified-type-def type-id='a6cff3bb' const='yes' id='91fc1aeb'/>
    <pointer-type-def type-id='91fc1aeb' size-in-bits='64' id='90de1dd3'/>
    <function-decl name='bp_world_query_box' mangled-name='bp_world_query_box' filepath='query_region.c' line='68' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_box@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='query_region.c' line='68' column='1'/>
      <parameter type-id='02a3580d' name='box' filepath='query_region.c' line='68' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='query_region.c' line='68' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='query_region.c' line='68' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='query_region.c' line='69' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='query_region.c' line='69' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_query_sphere' mangled-name='bp_world_query_sphere' filepath='query_region.c' line='100' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_sphere@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='query_region.c' line='100' column='1'/>
      <parameter type-id='bc47ccdc' name='center' filepath='query_region.c' line='100' column='1'/>
      <parameter type-id='a6c45d85' name='radius' filepath='query_region.c' line='100' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='query_region.c' line='100' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='query_region.c' line='101' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='query_region.c' line='101' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='query_region.c' line='101' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_query_planes' mangled-name='bp_world_query_planes' filepath='query_region.c' line='168' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_planes@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='query_region.c' line='168' column='1'/>
      <parameter type-id='90de1dd3' name='planes' filepath='query_region.c' line='168' column='1'/>
      <parameter type-id='b59d7dce' name='plane_count' filepath='query_region.c' line='168' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='query_region.c' line='169' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='query_region.c' line='169' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='query_region.c' line='169' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='query_region.c' line='169' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_query_frustum' mangled-name='bp_world_query_frustum' filepath='query_region.c' line='183' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_query_frustum@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='query_region.c' line='183' column='1'/>
      <parameter type-id='bc47ccdc' name='view_projection' filepath='query_region.c' line='183' column='1'/>
      <parameter type-id='8f92235e' name='depth' filepath='query_region.c' line='183' column='1'/>
      <parameter type-id='9c313c2d' name='mask' filepath='query_region.c' line='184' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='query_region.c' line='184' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='query_region.c' line='184' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='query_region.c' line='184' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sorted_pairs.c' language='LANG_C11'>
    <pointer-type-def type-id='c2ac3f0c' size-in-bits='64' id='06246c6d'/>
    <function-decl name='bp_world_pairs' mangled-name='bp_world_pairs' filepath='sorted_pairs.c' line='83' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_pairs@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='sorted_pairs.c' line='83' column='1'/>
      <parameter type-id='06246c6d' name='out' filepath='sorted_pairs.c' line='83' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='update.c' language='LANG_C11'>
    <function-decl name='bp_world_update' mangled-name='bp_world_update' filepath='update.c' line='149' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_update@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='update.c' line='149' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='world.c' language='LANG_C11'>
    <pointer-type-def type-id='98cad8ed' size-in-bits='64' id='affac5f8'/>
    <pointer-type-def type-id='5596b89a' size-in-bits='64' id='6c44bd10'/>
    <function-decl name='bp_world_create' mangled-name='bp_world_create' filepath='world.c' line='5' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_create@@BROADPHASE_1.0'>
      <parameter type-id='80b9f9a1' name='config' filepath='world.c' line='5' column='1'/>
      <parameter type-id='6c44bd10' name='out' filepath='world.c' line='5' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_destroy' mangled-name='bp_world_destroy' filepath='world.c' line='22' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_destroy@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='world.c' line='22' column='1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='bp_world_set_margin' mangled-name='bp_world_set_margin' filepath='world.c' line='38' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_set_margin@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='world.c' line='38' column='1'/>
      <parameter type-id='a6c45d85' name='margin' filepath='world.c' line='38' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_cap_kernel' mangled-name='bp_world_cap_kernel' filepath='world.c' line='42' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_cap_kernel@@BROADPHASE_1.0'>
      <parameter type-id='5596b89a' name='world' filepath='world.c' line='42' column='1'/>
      <parameter type-id='3ff5601b' name='kernel' filepath='world.c' line='42' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_kernel' mangled-name='bp_world_kernel' filepath='world.c' line='46' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_kernel@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='46' column='1'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='bp_world_box_count' mangled-name='bp_world_box_count' filepath='world.c' line='47' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_box_count@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='47' column='1'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='bp_world_pair_count' mangled-name='bp_world_pair_count' filepath='world.c' line='48' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_pair_count@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='48' column='1'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='bp_world_error' mangled-name='bp_world_error' filepath='world.c' line='49' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_error@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='49' column='1'/>
      <return type-id='2d611ecb'/>
    </function-decl>
    <function-decl name='bp_world_memory' mangled-name='bp_world_memory' filepath='world.c' line='51' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_memory@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='51' column='1'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='bp_world_ended' mangled-name='bp_world_ended' filepath='world.c' line='55' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_ended@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='55' column='1'/>
      <return type-id='c2ac3f0c'/>
    </function-decl>
    <function-decl name='bp_world_begun' mangled-name='bp_world_begun' filepath='world.c' line='59' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_begun@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='59' column='1'/>
      <return type-id='c2ac3f0c'/>
    </function-decl>
    <function-decl name='bp_world_get' mangled-name='bp_world_get' filepath='world.c' line='63' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_get@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='63' column='1'/>
      <parameter type-id='a6798dcc' name='ids' filepath='world.c' line='63' column='1'/>
      <parameter type-id='0da47660' name='boxes' filepath='world.c' line='63' column='1'/>
      <parameter type-id='affac5f8' name='filters' filepath='world.c' line='63' column='1'/>
      <parameter type-id='b59d7dce' name='count' filepath='world.c' line='64' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
    <function-decl name='bp_world_ids' mangled-name='bp_world_ids' filepath='world.c' line='82' column='1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='bp_world_ids@@BROADPHASE_1.0'>
      <parameter type-id='64942809' name='world' filepath='world.c' line='82' column='1'/>
      <parameter type-id='90421557' name='ids' filepath='world.c' line='82' column='1'/>
      <parameter type-id='b59d7dce' name='capacity' filepath='world.c' line='82' column='1'/>
      <parameter type-id='78c01427' name='count' filepath='world.c' line='82' column='1'/>
      <return type-id='e83cf0d5'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
